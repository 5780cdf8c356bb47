// A loopback reverse proxy that serves a server under a sub-path, as an operator's nginx would.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { connect } from "node:net";

function throwawayCertificate() {
  const flags = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -days 1 -keyout -";
  const pem = execFileSync("openssl", flags.split(" "), { stdio: "pipe" });
  return { key: pem, cert: pem };
}

/** `upstream` returns the server's address, which may be known only after the proxy's own. */
export async function startProxy(prefix, upstream, scheme = "http") {
  const sockets = new Set();
  const strip = (path) => path.slice(prefix.length - 1);

  const proxy = scheme === "https" ? createTlsServer(throwawayCertificate()) : createServer();
  proxy.on("request", (incoming, response) => {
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
    url: `${scheme}://127.0.0.1:${proxy.address().port}${prefix}`,
    close() {
      proxy.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
