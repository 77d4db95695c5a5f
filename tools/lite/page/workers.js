// The book has a service worker for the whole site. JupyterLite would take it for its own, and then
// unregister it, so we let it see only the one in its own folder.

function hideOtherServiceWorkers(workers) {
  const isOurs = (registration) => registration?.scope === ROOT.href;
  const plain = ServiceWorkerContainer.prototype;
  Object.defineProperty(workers, "controller", {
    get() {
      const controller = Reflect.get(plain, "controller", workers);
      return controller?.scriptURL.startsWith(ROOT) ? controller : null;
    },
  });
  workers.getRegistrations = async () => (await plain.getRegistrations.call(workers)).filter(isOurs);
  workers.getRegistration = async () => (await workers.getRegistrations())[0];
}

if (navigator.serviceWorker) hideOtherServiceWorkers(navigator.serviceWorker);
