// What the page itself says: over the whole window until the app draws or once it has stopped, and
// in a banner while it runs.

import { TEXTS } from "./built.js";

let language = navigator.language.startsWith("ja") ? "ja" : "en";
let hasStopped = false;

/** @param {string} id @returns {HTMLElement} */
export function element(id) {
    return document.getElementById(id);
}

/** @param {string} key A message of the catalogs, without `page-`. @returns {string} */
export function say(key) {
    return TEXTS[language][key];
}

/** @param {string} name */
export function setLanguage(name) {
    language = name;
    if (document.documentElement.lang !== name) {
        document.documentElement.lang = name;
    }
}

/** @param {string} key @param {number} share From 0 to 1. */
export function showProgress(key, share) {
    if (!hasStopped) {
        element("cover").hidden = false;
        element("status").textContent = say(key);
        element("progress").value = share;
    }
}

export function hideProgress() {
    element("cover").hidden = !hasStopped;
}

/**
 * Only the first reason is shown, since the others follow from it.
 * @param {string} text @param {string} cause
 */
export function stop(text, cause = "") {
    if (hasStopped) {
        return;
    }
    hasStopped = true;
    element("cover").hidden = false;
    element("progress").hidden = true;
    element("status").textContent = text;
    element("cause").textContent = cause;
    element("reload").hidden = false;
    element("reload").textContent = say("reload");
    element("reload").onclick = () => location.reload();
}

/**
 * @param {string} key @param {string} remedy The key of a button's text, if there is one.
 * @param {() => void} [onClick]
 */
export function warn(key, remedy = "", onClick) {
    element("banner").hidden = false;
    element("warning").textContent = say(key);
    element("remedy").hidden = !remedy;
    element("remedy").textContent = say(remedy);
    element("remedy").onclick = onClick;
    element("close").textContent = say("close");
    element("close").onclick = hideWarning;
}

export function hideWarning() {
    element("banner").hidden = true;
}
