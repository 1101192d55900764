// The keyboard and the clipboard.
//
// A canvas gets no pasted or composed text, so an invisible text field keeps the focus. It passes
// plain keys on to the canvas, where the program listens.

import { element, hideWarning, warn } from "./messages.js";

const view = element("view");
const field = element("field");
/** The kind and the text of each event that the program has yet to take. @type {string[][]} */
const events = [];

/**
 * Presses the key Paste, which keeps the event's place among the keys and clicks.
 * @param {string} kind @param {string} text
 */
function send(kind, text = "") {
    events.push([kind, text.replace(/\r\n?/g, "\n")]);
    view.dispatchEvent(new KeyboardEvent("keydown", { key: "Paste", code: "Paste" }));
}

/** @param {KeyboardEvent} event @returns {boolean} */
function isForTheBrowser(event) {
    const isCommand = event.ctrlKey || event.metaKey;
    const isHistory = event.altKey && !event.shiftKey && field.readOnly && event.key.startsWith("Arrow");
    return event.key === "F11" || isHistory || (isCommand && /^([rltnwq]|pageup|pagedown|tab)$/i.test(event.key));
}

field.addEventListener("keydown", (event) => {
    // 229 is the code of a key that an input method has used.
    const isComposing = event.isComposing || event.keyCode === 229 || event.key === "Dead";
    if (isComposing || isForTheBrowser(event)) {
        return;
    }
    const command = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : "";
    // The browser answers these with the event `paste`.
    if (command === "v" || (event.shiftKey && event.key === "Insert")) {
        return;
    }
    event.preventDefault();
    if (command === "c" || command === "x") {
        send(command === "c" ? "copy" : "cut");
    } else {
        view.dispatchEvent(new KeyboardEvent("keydown", event));
    }
});
field.addEventListener("keyup", (event) => view.dispatchEvent(new KeyboardEvent("keyup", event)));

field.addEventListener("paste", (event) => {
    event.preventDefault();
    send("paste", event.clipboardData.getData("text/plain"));
});
field.addEventListener("compositionupdate", (event) => send("composing", event.data));
field.addEventListener("compositionend", (event) => {
    send("composed", event.data);
    field.value = "";
});

// A keyboard on the screen may send text with no key.
field.addEventListener("beforeinput", (event) => {
    const key = { insertLineBreak: "Enter", deleteContentBackward: "Backspace" }[event.inputType];
    if (event.isComposing || !(key || event.inputType === "insertText")) {
        return;
    }
    event.preventDefault();
    if (key) {
        for (const type of ["keydown", "keyup"]) {
            view.dispatchEvent(new KeyboardEvent(type, { key, code: key }));
        }
    } else {
        send("text", event.data);
    }
});

// The program is told that the canvas has the focus whenever the field has it.
function focusField() {
    field.focus({ preventScroll: true });
}
field.addEventListener("focus", () => view.dispatchEvent(new FocusEvent("focus")));
field.addEventListener("blur", () => view.dispatchEvent(new FocusEvent("blur")));
view.addEventListener("focus", (event) => event.isTrusted && queueMicrotask(focusField));
view.addEventListener("pointerdown", focusField);
for (const type of ["mousedown", "contextmenu", "wheel"]) {
    view.addEventListener(type, (event) => event.preventDefault(), { passive: false });
}

// A tablet shows its keyboard only when a field that can be written in takes the focus.
let isTouched = false;
view.addEventListener("pointerup", (event) => {
    isTouched = event.pointerType !== "mouse";
    showKeyboard();
});
function showKeyboard() {
    if (isTouched && !field.readOnly) {
        field.blur();
        focusField();
    }
}

/**
 * `navigator.clipboard` would need HTTPS, which a school's own server may lack.
 * @param {string} text
 */
function copy(text) {
    const fill = (event) => {
        event.clipboardData.setData("text/plain", text);
        event.preventDefault();
    };
    document.addEventListener("copy", fill);
    // Safari copies only if something is selected.
    field.value = " ";
    field.select();
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    field.value = "";
    // A browser allows it only just after a key or a click, and a slow frame may come too late.
    if (!isCopied) {
        warn("not-copied", "copy", () => {
            hideWarning();
            focusField();
            copy(text);
        });
    }
}

/** The program's functions for the keyboard. */
export const keyboardFunctions = {
    take_text_event: () => events.shift() ?? [],
    set_editing(isEditing, x, y, height) {
        // An input method shows its candidates at the field.
        Object.assign(field.style, { left: `${x}px`, top: `${y}px`, height: `${height}px` });
        if (field.readOnly === isEditing) {
            field.readOnly = !isEditing;
            field.value = "";
            showKeyboard();
        }
    },
    copy,
};
