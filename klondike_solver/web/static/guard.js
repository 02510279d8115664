// Says why the app has not started, and offers to try again. It is written into the page itself,
// so it runs whichever file fails. The app reports "started", and any later "failure", as events.
{
  const PATIENCE_MS = 20000;
  const REFRESH_MS = 3000;
  let hasStarted = false;
  let hasFailed = false;
  let timer = 0;

  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  // A damaged file may be in the browser's cache, and a reload would use it again.
  const tryAgain = () => {
    const site = JSON.parse(byId("site").textContent);
    const refreshed = Object.keys(site ? site.hashes : {}).map((path) => fetch(path, { cache: "reload" }));
    const wait = new Promise((resume) => setTimeout(resume, REFRESH_MS));
    Promise.race([Promise.allSettled(refreshed), wait]).then(() => location.reload());
  };

  /** @param {string} cause */
  const show = (cause) => {
    const dialog = /** @type {HTMLDialogElement} */ (byId("failure"));
    byId("failure-cause").textContent = cause;
    byId("try-again").onclick = tryAgain;
    dialog.onclose = () => dialog.showModal(); // as nothing else would work
    dialog.showModal();
  };

  /** @param {string} cause */
  const fail = (cause) => {
    if (hasFailed) return;
    hasFailed = true;
    if (document.readyState !== "loading") show(cause);
    else document.addEventListener("readystatechange", () => show(cause), { once: true });
  };

  const giveUp = () => {
    fail("A part of this page has stopped arriving.");
    stop(); // or a style sheet that never comes would keep the page blank
  };

  const waitOn = () => {
    clearTimeout(timer);
    if (!hasStarted) timer = setTimeout(giveUp, PATIENCE_MS);
  };

  /** @param {Event} event */
  const onError = (event) => {
    if (event.target instanceof Element && event.target.hasAttribute("integrity")) {
      fail("A part of this page could not be downloaded.");
    } else if (event instanceof ErrorEvent && !hasStarted) {
      fail("This page could not start. The browser may be too old.");
    }
  };

  addEventListener("error", onError, { capture: true });
  document.addEventListener("load", waitOn, { capture: true });
  addEventListener("failure", (event) => fail(/** @type {CustomEvent<string>} */ (event).detail));
  addEventListener("started", () => {
    hasStarted = true;
    clearTimeout(timer);
  });
  waitOn();
}
