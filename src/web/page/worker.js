// It only brings the page forward when a notification is tapped. It caches nothing, so it cannot keep a stale page.

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const pages = self.clients.matchAll({ type: "window", includeUncontrolled: true });
  // The host may have other pages, in other folders.
  const isOwn = (page) => new URL(".", page.url).href === self.registration.scope;
  event.waitUntil(pages.then((pages) => pages.find(isOwn)?.focus() ?? self.clients.openWindow("./")));
});
