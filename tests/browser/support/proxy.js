// A loopback reverse proxy that serves a server under a sub-path, as an operator's nginx would.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";

/** `upstream` returns the server's address, which may be known only after the proxy's own. */
export async function startProxy(prefix, upstream) {
  const sockets = new Set();
  const strip = (path) => path.slice(prefix.length - 1);

  const proxy = createServer((incoming, response) => {
    if (!incoming.url.startsWith(prefix)) return response.writeHead(404).end();
    const forwarded = request(upstream(), { path: strip(incoming.url), headers: incoming.headers }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    forwarded.on("error", () => response.destroy()).end();
  });
  proxy.on("connection", (socket) => sockets.add(socket));
  proxy.on("upgrade", (incoming, client) => {
    if (!incoming.url.startsWith(prefix)) return client.destroy();
    const { hostname, port } = new URL(upstream());
    const server = connect(Number(port), hostname);
    const headers = Object.entries(incoming.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    server.write(`GET ${strip(incoming.url)} HTTP/1.1\r\n${headers.join("")}\r\n`);
    server.on("error", () => client.destroy()).pipe(client);
    client.on("error", () => server.destroy()).pipe(server);
  });

  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${proxy.address().port}${prefix}`,
    close() {
      proxy.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
