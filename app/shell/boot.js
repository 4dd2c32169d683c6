// In syntax that any browser reads: it picks the language, and says so plainly if the app cannot run here.
(function () {
  "use strict";
  var messages = JSON.parse(document.getElementById("messages").textContent);

  function chosenLanguage() {
    try { return JSON.parse(localStorage.getItem("app language")); } catch (error) { return null; }
  }

  var wishes = [chosenLanguage()].concat(navigator.languages || [navigator.language]);
  var known = wishes
    .map(function (wish) { return String(wish).slice(0, 2).toLowerCase(); })
    .filter(function (code) { return messages.hasOwnProperty(code); });
  document.documentElement.lang = known[0] || "en";

  window.message = function (key) { return messages[document.documentElement.lang][key]; };
  document.getElementById("about").textContent = window.message("about");
  document.getElementById("status").textContent = window.message(window.canRun ? "opening" : "unsupported");
  document.getElementById("progress").hidden = !window.canRun;
})();
