// The builder puts this in the page itself, so it runs when nothing else can be fetched.
// It keeps to old syntax, since it has to tell a browser that it is too old.

{
  const failure = /** @type {HTMLElement} */ (document.getElementById("failure"));
  const tryAgain = /** @type {HTMLElement} */ (failure.lastElementChild);
  const say = (/** @type {string} */ words) => {
    /** @type {Element} */ (failure.firstElementChild).textContent = words;
    failure.hidden = words === "";
    if (words) scrollTo(0, 0);
  };
  addEventListener("failure", (event) => say(/** @type {CustomEvent} */ (event).detail));
  tryAgain.onclick = () => location.reload();

  const isNewEnough =
    typeof WebAssembly === "object" &&
    "Tag" in WebAssembly &&
    "isWellFormed" in String.prototype && // it came with Safari 16.4, which Pyodide asks for
    "locks" in navigator &&
    typeof IDBFactory === "function" &&
    "databases" in IDBFactory.prototype;

  if (!isSecureContext) {
    say("scorekeep needs an https address. Ask whoever published it for one.");
    tryAgain.remove();
  } else if (!isNewEnough) {
    say(
      "This browser is too old for scorekeep, or has WebAssembly turned off. " +
        "Use Safari 16.4, Chrome 112 or Firefox 126, or a later one.",
    );
    tryAgain.remove();
  } else {
    const main = document.createElement("script");
    main.type = "module";
    main.src = String(/** @type {HTMLElement} */ (document.currentScript).dataset.main);
    main.onerror = () => say("scorekeep could not be fetched. Find a network, and try again.");
    document.body.append(main);
  }
}
