// Runs before all else, in syntax that any browser reads: Python takes longest, so it starts first, if it can run here.
(function () {
  "use strict";

  function readsModuleWorkers() {
    var asked = false;
    try {
      // A browser that knows of module workers reads the option; its invalid value then keeps the worker from starting.
      new Worker("", { get type() { asked = true; return "none"; } }).terminate();
    } catch (error) { /* as intended */ }
    return asked;
  }

  var script = document.currentScript.src.replace("early.js", "worker.js");

  // `started` is its first news: that Python is ready, or has failed.
  window.newWorker = function (name) {
    var worker = new Worker(script, { type: "module", name: name });
    worker.started = new Promise(function (resolve) {
      worker.onmessage = function (event) { resolve(event.data); };
      worker.onerror = function () { resolve({ failed: navigator.onLine ? "broken" : "not downloaded" }); };
    });
    return worker;
  };

  window.canRun = Boolean(window.WebAssembly && WebAssembly.Tag && window.DecompressionStream && readsModuleWorkers());
  if (!window.canRun) return;

  // By path, the bytes that have come of each file. The page's modules may arrive too late to hear of them.
  window.received = {};
  window.progressChannel = new BroadcastChannel("assistant progress " + new URL("../", script).href);
  window.progressChannel.onmessage = function (event) { window.received[event.data.path] = event.data.received; };
  window.firstWorker = window.newWorker("first");
})();
