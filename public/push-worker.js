// Shows what the server pushes. Its wording is discreet, as it appears on lock screens.
self.addEventListener('push', (event) => {
  const { title, kind, path } = event.data.json();
  event.waitUntil(self.registration.showNotification(title, { tag: kind, data: { path } }));
});

self.addEventListener('notificationclick', (event) => {
  event.notification.close();
  // A new window, since an open one may be showing a paid show.
  event.waitUntil(self.clients.openWindow(event.notification.data.path));
});
