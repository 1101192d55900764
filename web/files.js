// The files that the browser keeps.
//
// Settings, code and unsaved work are in localStorage, which is written at once and which every tab
// shares. Copies of opened and saved files may be too large for that, so they are in IndexedDB.

import { warn } from "./messages.js";

/** @typedef {{ bytes: Uint8Array, time: number }} StoredFile */

const DOCUMENTS = "/files/";
const PREFIX = "oneframe:";
const MAX_FILE_BYTES = 64 << 20;
/** Beyond this, the oldest copies are dropped at the next start. */
const MAX_DOCUMENT_BYTES = 128 << 20;

/** @type {Map<string, StoredFile>} */
export const documents = new Map();
/** What localStorage has refused. @type {Map<string, StoredFile>} */
const unkept = new Map();
/** @type {IDBDatabase | null} */
let database = null;
/** @type {Storage | null} */
let storage = null;
try {
    storage = localStorage;
} catch {
    // Storage is switched off, and the first write will say so.
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function result(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

/** @returns {IDBObjectStore | undefined} */
function copies() {
    return database?.transaction("files", "readwrite").objectStore("files");
}

export async function loadDocuments() {
    try {
        const request = indexedDB.open("oneframe");
        request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "path" });
        database = await result(request);
        let total = 0;
        for (const file of (await result(copies().getAll())).sort((a, b) => b.time - a.time)) {
            total += file.bytes.length;
            if (total <= MAX_DOCUMENT_BYTES) {
                documents.set(file.path, file);
            } else {
                copies().delete(file.path);
            }
        }
    } catch {
        // These are only copies: the user has each file too.
    }
}

/** @param {string} path @returns {StoredFile | undefined} */
function find(path) {
    const known = documents.get(path) ?? unkept.get(path);
    const stored = storage?.getItem(PREFIX + path);
    if (known || !stored) {
        return known;
    }
    const { text, time } = JSON.parse(stored);
    return { bytes: new TextEncoder().encode(text), time };
}

/** @param {string} path @param {Uint8Array} bytes */
function write(path, bytes) {
    // The bytes that the program passes are a window on its memory.
    const file = { bytes: bytes.slice(), time: Date.now() };
    if (path.startsWith(DOCUMENTS)) {
        documents.set(path, file);
        copies()?.put({ path, ...file });
        return;
    }
    try {
        const text = new TextDecoder().decode(bytes);
        storage.setItem(PREFIX + path, JSON.stringify({ text, time: file.time }));
        unkept.delete(path);
    } catch {
        const wasAllKept = isAllKept();
        unkept.set(path, file);
        if (wasAllKept && !isAllKept()) {
            warnOfLoss();
        }
    }
}

/** @returns {string[]} The files that hold work, and that a reload would lose. */
function workAtRisk() {
    return [...unkept.keys()].filter((path) => !locks.has(path) && unkept.get(path).bytes.length > 0);
}

/** @returns {boolean} */
export function isAllKept() {
    return workAtRisk().length === 0;
}

export function warnOfLoss() {
    warn("not-kept", "download-work", () => {
        for (const path of workAtRisk()) {
            download(path.split("/").pop(), unkept.get(path).bytes);
        }
    });
}

addEventListener("beforeunload", (event) => {
    if (!isAllKept()) {
        event.preventDefault();
    }
});

// A lock marks the unsaved work of a tab that is still open. A new tab asks the others for theirs,
// and has the answers by the time that it has loaded. The Web Locks API would need HTTPS.
/** @type {Set<string>} */
const locks = new Set();
/** @type {Set<string>} */
const locksOfOthers = new Set();
const tabs = new BroadcastChannel("oneframe");
tabs.onmessage = ({ data }) => {
    if (data === "which") {
        tabs.postMessage([...locks]);
    } else {
        data.forEach((path) => locksOfOthers.add(path));
    }
};
tabs.postMessage("which");

/** @param {string} name @param {Uint8Array} bytes */
function download(name, bytes) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Keeps a copy of each file. A scene or a lesson is opened, and what came with it is there for it
 * to use.
 * @param {File[]} files @returns {Promise<string[]>} The paths to open.
 */
async function take(files) {
    if (files.some((file) => file.size > MAX_FILE_BYTES)) {
        warn("file-too-large");
        return [];
    }
    const paths = [];
    for (const file of files) {
        try {
            write(DOCUMENTS + file.name, new Uint8Array(await file.arrayBuffer()));
        } catch {
            // A folder cannot be read, and the program will say so when it opens the path.
        }
        paths.push(DOCUMENTS + file.name);
    }
    const scene = paths.find((path) => path.toLowerCase().endsWith(".toml"));
    return scene ? [scene] : paths;
}

/** @param {() => void} wake @returns {object} The program's functions for files. */
export function fileFunctions(wake) {
    /** @type {string[] | undefined} */
    let picked;
    /** @type {string[]} */
    const dropped = [];
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", async (event) => {
        event.preventDefault();
        dropped.push(...(await take([...event.dataTransfer.files])));
        wake();
    });
    return {
        read_file: (path) => find(path)?.bytes,
        time_of_file: (path) => find(path)?.time,
        write_file(path, bytes) {
            // A tab that the browser had frozen could not answer, and may have lost its lock file.
            for (const lock of locks) {
                write(lock, new Uint8Array());
            }
            write(path, bytes);
        },
        remove_file(path) {
            unkept.delete(path);
            storage?.removeItem(PREFIX + path);
        },
        all_files() {
            const keys = Object.keys(storage ?? {}).filter((key) => key.startsWith(PREFIX));
            const stored = keys.map((key) => key.slice(PREFIX.length));
            return [...new Set([...documents.keys(), ...unkept.keys(), ...stored])];
        },
        lock_file: (path) => !locksOfOthers.has(path) && !locks.has(path) && locks.add(path).has(path),
        unlock_file: (path) => locks.delete(path),
        download,
        pick_files(extensions) {
            const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
            input.accept = extensions;
            input.onchange = input.oncancel = async () => {
                picked = await take([...input.files]);
                wake();
            };
            picked = undefined;
            input.click();
        },
        take_picked_files: () => picked,
        take_dropped_files: () => dropped.splice(0),
    };
}
