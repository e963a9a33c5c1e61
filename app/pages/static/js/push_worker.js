// The service worker. It only shows notices: it caches nothing, and sees no request.

self.addEventListener("push", (event) => {
  const { title, body, url } = event.data.json();
  // A later notice about the same match takes the earlier one's place.
  event.waitUntil(self.registration.showNotification(title, { body, data: url, tag: url, renotify: true, icon: "../icons/icon-192.png" }));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openOrFocus(event.notification.data));
});

async function openOrFocus(url) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.find((tab) => tab.url === url)?.focus() ?? self.clients.openWindow(url);
}
