// A plain web server for `dist`, and a tab of Chromium to drive.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { inflateSync } from "node:zlib";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
/** The site is served from a folder, as on a school's server. */
const FOLDER = "/school/maths/";

export async function serve() {
    const server = createServer(async (request, response) => {
        const path = normalize(request.url).replace(FOLDER, "").replace(/\/$/, "/index.html");
        const file = await readFile(join("dist", path)).catch(() => null);
        response.writeHead(file ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
        response.end(file);
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    return { server, address: `http://127.0.0.1:${server.address().port}${FOLDER}` };
}

export function launch(args = []) {
    const executablePath = execFileSync("which", ["chromium"]).toString().trim();
    return chromium.launch({ executablePath, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...args] });
}

/** A user of the browser, with storage of their own. */
export function newUser(browser, options = {}) {
    const permissions = ["clipboard-read", "clipboard-write"];
    return browser.newContext({ viewport: { width: 1280, height: 720 }, locale: "en", permissions, ...options });
}

export class Tab {
    static async open(user, address) {
        const tab = new Tab(await user.newPage());
        await tab.page.goto(address);
        await tab.started();
        return tab;
    }

    constructor(page) {
        this.page = page;
        this.requests = [];
        page.setDefaultTimeout(300_000);
        page.on("request", (request) => this.requests.push(request.url()));
    }

    /** Waits for the first picture, and from then on notes the time of each frame. */
    async started() {
        await this.page.waitForSelector("#cover[hidden], #reload:not([hidden])", { state: "attached" });
        if (await this.page.isVisible("#reload")) {
            throw new Error(await this.page.innerText("#cover"));
        }
        await this.page.evaluate(() => {
            const show = page.show;
            window.frameTimes = [performance.now()];
            page.show = (...values) => (frameTimes.push(performance.now()), show(...values));
        });
        await this.settle();
    }

    /** Waits until the browser has offered several frames, and the app has drawn none of them. */
    settle() {
        return this.page.evaluate(async () => {
            for (let idle = 0; idle < 8; idle++) {
                const drawn = frameTimes.length;
                await new Promise(requestAnimationFrame);
                idle = frameTimes.length === drawn ? idle : -1;
            }
        });
    }

    async press(...keys) {
        for (const key of keys) {
            await this.page.keyboard.press(key);
        }
        await this.settle();
    }

    async type(text) {
        await this.page.keyboard.type(text);
        await this.settle();
    }

    async click(x, y) {
        await this.page.mouse.click(x, y);
        await this.settle();
    }

    async paste(text) {
        await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
        await this.press("Control+v");
    }

    clipboard() {
        return this.page.evaluate(() => navigator.clipboard.readText());
    }

    /** All tabs share the clipboard, so an earlier link must not be taken for this one. */
    async link() {
        await this.page.evaluate(() => navigator.clipboard.writeText(""));
        await this.press("Shift+L");
        for (let tries = 0; !(await this.clipboard()); tries++) {
            assert.ok(tries < 30, `No link was copied. ${await this.page.textContent("#warning")}`);
            await this.page.waitForTimeout(1000);
        }
        return this.clipboard();
    }

    /** The scene file of what is on show. */
    async scene() {
        return inflateSync(Buffer.from((await this.link()).split("data=")[1], "base64url")).toString();
    }

    stored() {
        return this.page.evaluate(() => Object.values(localStorage).map((file) => JSON.parse(file).text).join("\n"));
    }

    /** The path of the file that `act` downloads. */
    async download(act, folder) {
        const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
        const path = join(folder, download.suggestedFilename());
        await download.saveAs(path);
        return path;
    }
}
