// Loads the program, and gives it the object `page`, which `src/platform/browser/page.rs` declares.

import { SIZES } from "./built.js";
import { fileFunctions, isAllKept, loadDocuments, warnOfLoss } from "./files.js";
import { jobFunctions } from "./jobs.js";
import { keyboardFunctions } from "./keyboard.js";
import { element, hideProgress, say, setLanguage, showProgress, stop, warn } from "./messages.js";
import start from "./program.js";

let wake = () => {};

/**
 * The large files are compressed beforehand, since a plain web server would not do it.
 * @param {string} name @param {(share: number) => void} onProgress @returns {Promise<Response>}
 */
async function fetchCompressed(name, onProgress) {
    const response = await fetch(new URL(name, import.meta.url));
    if (!response.ok) {
        throw new Error(`${name}: ${response.status}`);
    }
    let loaded = 0;
    const count = new TransformStream({
        transform(chunk, next) {
            loaded += chunk.length;
            onProgress(loaded / SIZES[name]);
            next.enqueue(chunk);
        },
    });
    const bytes = response.body.pipeThrough(count).pipeThrough(new DecompressionStream("gzip"));
    return new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
}

/** @param {string} key @param {string} cause */
function stopWithWork(key, cause) {
    stop(isAllKept() ? `${say(key)} ${say("work-is-kept")}` : say(key), cause);
    if (!isAllKept()) {
        warnOfLoss();
    }
}

/** @type {{ isAskedFor: boolean, isAwaited: boolean, bytes?: Uint8Array }} */
const font = { isAskedFor: false, isAwaited: false };

async function fetchFont() {
    font.isAskedFor = font.isAwaited = true;
    // A window in Japanese cannot be read without it, but one in English can go on.
    const onProgress = (share) => document.documentElement.lang === "ja" && showProgress("loading", share);
    try {
        const response = await fetchCompressed("japanese.bin", onProgress);
        font.bytes = new Uint8Array(await response.arrayBuffer());
    } catch {
        warn("font-failed");
    }
    font.isAwaited = false;
    wake();
}

let frames = 0;
let wasPresenting = false;
let hasLeftFullscreen = false;
/** @type {string | undefined} */
let fragment = location.hash.slice(1);

const pageFunctions = {
    job_name: () => undefined,
    fail: (cause) => stopWithWork("failed", cause),
    set_waker: (waker) => (wake = waker),
    show(title, language, isPresenting) {
        if (document.title !== title) {
            document.title = title;
        }
        setLanguage(language);
        // The first frame has only the panels, which decide where the 3D view goes.
        if (++frames > 1 && !(font.isAwaited && language === "ja")) {
            hideProgress();
        }
        // The whole page fills the screen, so that the text field can keep the focus.
        if (isPresenting && !wasPresenting) {
            document.documentElement.requestFullscreen?.().catch(() => {});
        } else if (!isPresenting && wasPresenting && document.fullscreenElement) {
            document.exitFullscreen();
        }
        wasPresenting = isPresenting;
    },
    take_end_of_fullscreen() {
        const hasLeft = hasLeftFullscreen;
        hasLeftFullscreen = false;
        return hasLeft;
    },
    take_japanese_font() {
        if (!font.isAskedFor) {
            fetchFont();
        }
        const bytes = font.bytes;
        font.bytes = undefined;
        return bytes;
    },
    is_framed: () => window !== window.top,
    address: () => location.href.split("#")[0],
    take_fragment() {
        const taken = fragment;
        fragment = undefined;
        return taken;
    },
    set_fragment: (text) => history.replaceState(null, "", text ? `#${text}` : location.href.split("#")[0]),
};

addEventListener("hashchange", () => {
    fragment = location.hash.slice(1);
    wake();
});
document.addEventListener("fullscreenchange", () => {
    hasLeftFullscreen = wasPresenting && !document.fullscreenElement;
    wake();
});
element("view").addEventListener("webglcontextlost", () => stopWithWork("context-lost", ""));

async function main() {
    if (!document.createElement("canvas").getContext("webgl2")) {
        return stop(say("no-webgl"));
    }
    showProgress("loading", 0);
    let program;
    try {
        const onProgress = (share) => showProgress(share < 1 ? "loading" : "starting", share);
        const compiling = WebAssembly.compileStreaming(fetchCompressed("program.bin", onProgress));
        [program] = await Promise.all([compiling, loadDocuments()]);
    } catch (error) {
        return stop(say("not-loaded"), String(error));
    }
    // From here on, an error that reaches the page has come through the program, and has broken it.
    addEventListener("error", (event) => event.error && stopWithWork("failed", event.message));
    globalThis.page = {
        ...pageFunctions,
        ...keyboardFunctions,
        ...fileFunctions(() => wake()),
        ...jobFunctions(program),
    };
    await start({ module_or_path: program }).catch((error) => stopWithWork("failed", String(error)));
}

main();
