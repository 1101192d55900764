// The site as a learner uses it, by mouse, keys and touch. ONEFRAME names the desktop program.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { Tab, launch, newUser, serve } from "./site.js";

const { server, address } = await serve();
const site = `${address}web/`;
const browser = await launch();
const scratch = mkdtempSync(join(tmpdir(), "oneframe-browser-"));
const EXERCISE = `${site}#lesson=two-spheres&step=7`;
const EDITOR = [1000, 200];
const STEER = [715, 643];
const PAD_LEFT = [652, 586];
const HEADING = "// oneframe: distance\r\nfn distance_between(p0, center) {\r\n";

afterEach(() => Promise.all(browser.contexts().map((user) => user.close())));
after(async () => {
    await browser.close();
    server.close();
    rmSync(scratch, { recursive: true });
});

const desktop = (...words) => spawnSync(process.env.ONEFRAME, words, { maxBuffer: 1 << 28 }).stdout.toString();

async function writeCode(tab, code) {
    await tab.click(...EDITOR);
    await tab.press("Control+a");
    await tab.paste(code);
}

test("it plays to the hit, takes a velocity, and offers that back after a reload but not in a second tab", async () => {
    const user = await newUser(browser);
    const tab = await Tab.open(user, site);
    await tab.click(145, 692);
    assert.match(await tab.scene(), /tick = 34/);
    await tab.press("v");
    await tab.paste("0.5");
    await tab.press("Enter", "Escape");
    assert.match(await tab.scene(), /velocity = \[0.5, 2, 3\]/);
    assert.deepEqual(tab.requests.filter((url) => !url.startsWith(site) || url.endsWith("japanese.bin")), []);

    const second = await Tab.open(user, site);
    assert.match(await second.scene(), /velocity = \[1, 2, 3\]/);
    await second.page.close();
    await tab.page.reload();
    await tab.started();
    await tab.press("Enter");
    assert.match(await tab.scene(), /velocity = \[0.5, 2, 3\]/);
});

test("an exercise is pasted, typed and composed, survives a reload, and is marked on the desktop", async () => {
    const user = await newUser(browser);
    const tab = await Tab.open(user, EXERCISE);
    await writeCode(tab, HEADING);
    await tab.type("length(center - p0) // ");
    const input = await user.newCDPSession(tab.page);
    for (const text of ["k", "き", "きょり"]) {
        await input.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    }
    await input.send("Input.insertText", { text: "距離" });
    await tab.type("\n}");
    assert.match(await tab.stored(), /solved = true[^]*length\(center - p0\) \/\/ 距離\n/);
    assert.ok(tab.requests.some((url) => url.endsWith("japanese.bin")));
    await tab.press("Control+a", "Control+c");
    assert.match(await tab.clipboard(), /^\/\/ oneframe: distance\nfn [^]*距離/);

    await tab.page.reload();
    await tab.started();
    assert.match(await tab.scene(), /距離/);
    await tab.press("Control+Shift+H");
    await input.send("Input.insertText", { text: "生徒" });
    await tab.press("Enter");
    const handIn = await tab.download(() => tab.press("Enter"), scratch);
    const marks = desktop("test", handIn, "--lesson", "two-spheres", "--json");
    const { name, steps } = JSON.parse(marks);
    assert.deepEqual([name, steps.filter((step) => step.passed).map((step) => step.step)], ["生徒", [7]]);
});

test("code that runs away is stopped, and the page goes on drawing while a slow function is hunted", async () => {
    const tab = await Tab.open(await newUser(browser), EXERCISE);
    const nested = `${"(1 + ".repeat(20)}distance_between(p0, center)${")".repeat(20)}`;
    for (const body of ["loop {}", "distance_between(p0, center)", nested]) {
        await writeCode(tab, `${HEADING}${body} }`);
        assert.ok(!(await tab.page.isVisible("#cover")) && !(await tab.page.isVisible("#banner")), body);
    }
    await tab.press("Control+a");
    await tab.page.keyboard.insertText(`${HEADING}for i in 0..5000 { abs(i); } length(center - p0) }`);
    await tab.page.waitForFunction(() => frameTimes.length > (window.start ??= frameTimes.length) + 20);
    assert.equal(tab.page.workers().length, 1);
    assert.doesNotMatch(await tab.stored(), /solved = true/);
});

test("the picture has a pixel for each of the screen's, also after a resize", async () => {
    // A scale that is only emulated does not reach a canvas.
    const fine = await launch(["--force-device-scale-factor=1.5"]);
    try {
        const tab = await Tab.open(await newUser(fine, { deviceScaleFactor: 1.5, viewport: { width: 800, height: 500 } }), site);
        const size = () => tab.page.evaluate(() => [view.width, view.height]);
        assert.deepEqual(await size(), [1200, 750]);
        await tab.page.setViewportSize({ width: 600, height: 700 });
        await tab.settle();
        assert.deepEqual(await size(), [900, 1050]);
    } finally {
        await fine.close();
    }
});

test("one finger drags a handle and orbits, and two pinch", async () => {
    const user = await newUser(browser, { hasTouch: true });
    const tab = await Tab.open(user, site);
    const input = await user.newCDPSession(tab.page);
    const swipe = async (...fingers) => {
        for (const share of [0, 0.25, 0.5, 1]) {
            const touchPoints = fingers.map(([x, y, dx, dy], id) => ({ id, x: x + share * dx, y: y + share * dy }));
            await input.send("Input.dispatchTouchEvent", { type: share ? "touchMove" : "touchStart", touchPoints });
            await tab.settle();
        }
        await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
        await tab.settle();
    };
    await swipe([443, 558, 40, -30]);
    assert.doesNotMatch(await tab.scene(), /velocity = \[1, 2, 3\]|angles/);
    await swipe([320, 150, 80, 0]);
    assert.match(await tab.scene(), /angles = /);
    const zoom = async () => Number((await tab.scene()).match(/zoom = ([\d.]+)/)?.[1] ?? 1);
    const before = await zoom();
    await swipe([400, 100, -50, 0], [500, 100, 50, 0]);
    assert.ok((await zoom()) > 1.5 * before);
});

test("a scene is picked with its mesh, mapped, saved, and dropped again", async () => {
    const files = { "mine.toml": "title = 'Mine'\n[[sphere]]\nradius = 1\nvelocity = [0, 0, 1]\n[[mesh]]\npath = 'one.obj'\n", "one.obj": "v -1 -1 3\nv 3 -1 3\nv 0 3 3\nf 1 2 3\n" };
    for (const [name, text] of Object.entries(files)) {
        writeFileSync(join(scratch, name), text);
    }
    const tab = await Tab.open(await newUser(browser), site);
    const [picker] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.press("Control+o")]);
    await picker.setFiles(Object.keys(files).reverse().map((name) => join(scratch, name)));
    await tab.page.waitForFunction(() => document.title.startsWith("Mine"));
    const [mapper] = await Promise.all([tab.page.waitForEvent("worker"), tab.page.keyboard.press("Shift+M")]);
    await mapper.waitForEvent("close", { timeout: 300_000 });
    await tab.settle();
    assert.ok(!(await tab.page.isVisible("#banner")));
    const saved = readFileSync(await tab.download(() => tab.press("Control+s"), scratch), "utf8");
    assert.match(saved, /path = 'one.obj'/);

    await tab.page.reload();
    await tab.started();
    await tab.page.evaluate((text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "dropped.toml"));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, files["mine.toml"]);
    await tab.page.waitForFunction(() => document.title.includes("dropped.toml"));
    assert.match(await tab.scene(), /v 3.0 -1.0 3.0/);
});

test("a desktop's link opens, one that is cut short does not, and a walk is steered", async () => {
    const [link] = readFileSync("tests/link-1/links.txt", "utf8").split(" ");
    const fragment = link.slice(link.indexOf("#"));
    const tab = await Tab.open(await newUser(browser), site + fragment.slice(0, -9));
    assert.match(await tab.scene(), /A sphere and a wall/);
    await tab.page.goto(site + fragment);
    await tab.settle();
    assert.equal(desktop("run", await tab.link(), "--json"), desktop("run", link, "--json"));
    assert.match(await tab.scene(), /fn hit[^]*tick = 34/);

    await tab.page.goto(`${site}#scene=walk-course`);
    await tab.settle();
    const steering = async () => (await tab.scene()).match(/steering = [^]*?\]\s*\]/)[0];
    const tour = await steering();
    await tab.page.keyboard.press("Enter");
    await tab.page.waitForFunction(() => frameTimes.length > (window.start ??= frameTimes.length) + 6);
    await tab.page.keyboard.press("d", { delay: 1000 });
    await tab.press("Escape");
    assert.notEqual(await steering(), tour);
});

test("a walker is steered by touch", async () => {
    const user = await newUser(browser, { hasTouch: true });
    const tab = await Tab.open(user, `${site}#scene=walk-course`);
    const input = await user.newCDPSession(tab.page);
    const hold = async (x, y) => {
        await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
        await tab.page.waitForTimeout(2000);
        await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
        await tab.settle();
    };
    await hold(...STEER);
    await hold(...PAD_LEFT);
    assert.match(await tab.scene(), /steering = \[\s*\[\d+, 0.6, 0, 0\]/);
});

test("a link's language survives a reload, and a lesson is written, presented and photographed in it", async () => {
    const tab = await Tab.open(await newUser(browser), `${site}#scene=tunnelling&lang=ja`);
    await tab.page.reload();
    await tab.started();
    assert.equal(await tab.page.getAttribute("html", "lang"), "ja");
    await tab.press("F4");
    await tab.press("Control+Enter");
    await tab.page.keyboard.insertText("最初の説明");
    await tab.press("Control+s");
    const lesson = await tab.download(() => tab.press("Enter"), scratch);
    assert.match(desktop("check", lesson), /ok, a lesson.*steps: 1/);
    assert.match(readFileSync(lesson, "utf8"), /最初の説明/);

    await tab.press("Escape", "F5");
    await tab.page.waitForFunction(() => document.fullscreenElement);
    await tab.settle();
    const picture = readFileSync(await tab.download(() => tab.press("F12"), scratch));
    assert.deepEqual([picture.readUInt32BE(16), picture.readUInt32BE(20)], [1280, 720]);
    await tab.press("Escape");
    await tab.page.waitForFunction(() => !document.fullscreenElement);
});

test("a copy that the browser refuses is offered again, and a panic loses no code", async () => {
    const tab = await Tab.open(await newUser(browser), EXERCISE);
    await writeCode(tab, "// mine");
    await tab.page.evaluate(() => (document.execCommand = () => !delete document.execCommand));
    await tab.press("Control+a", "Control+c");
    await tab.page.evaluate(() => navigator.clipboard.writeText(""));
    await tab.page.click("#remedy");
    assert.equal(await tab.clipboard(), "// mine");

    // The library that tells the time panics at a date before 1970.
    await tab.page.evaluate(() => (Date.now = () => -1));
    await tab.page.keyboard.press("x");
    await tab.page.waitForSelector("#reload");
    assert.match(await tab.page.innerText("#cover"), /fault of its own[^]*Your work is kept[^]*panicked/);
    await Promise.all([tab.page.waitForEvent("load"), tab.page.click("#reload")]);
    await tab.started();
    assert.match(await tab.scene(), /\/\/ mine/);
});

test("a step that is embedded in another page stores nothing", async () => {
    const page = await (await newUser(browser)).newPage();
    await page.route(`${address}class.html`, (route) => route.fulfill({ contentType: "text/html", body: `<iframe src="${EXERCISE}&embed" width="960" height="540"></iframe>` }));
    await page.goto(`${address}class.html`);
    await page.frameLocator("iframe").locator("#cover[hidden]").waitFor({ state: "attached", timeout: 300_000 });
    await page.mouse.click(800, 110);
    await page.keyboard.type("// mine", { delay: 200 });
    assert.equal(await page.frames()[1].evaluate("document.getElementById('field').readOnly"), false);
    assert.equal(await page.evaluate("localStorage.length"), 0);
});

test("with no storage it says so and asks before closing, and a lost context gets a message", async () => {
    const user = await newUser(browser);
    await user.addInitScript(() => (Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }));
    const tab = await Tab.open(user, EXERCISE);
    await writeCode(tab, "// mine");
    assert.match(await tab.page.innerText("#banner"), /cannot keep your work/);
    await tab.page.evaluate("document.getElementById('view').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()");
    await tab.page.waitForSelector("#reload");
    assert.match(await tab.page.innerText("#status"), /taken the graphics away[^]*go on\.$/);
    const [question] = await Promise.all([tab.page.waitForEvent("dialog"), tab.page.close({ runBeforeUnload: true })]);
    assert.equal(question.type(), "beforeunload");
    await question.accept();
});

test("with no WebGL 2, or no program, it says so in the reader's language", async () => {
    const plain = await launch(["--disable-webgl2"]);
    await assert.rejects(Tab.open(await newUser(plain, { locale: "ja" }), site), /WebGL 2 が使えません/);
    await plain.close();
    const user = await newUser(browser);
    await user.route("**/program.bin", (route) => route.fulfill({ status: 404 }));
    await assert.rejects(Tab.open(user, site), /could not be loaded/);
});

test("the first hit of every built-in scene is the desktop's", async () => {
    const page = await (await newUser(browser)).newPage();
    await page.route(`${address}blank.html`, (route) => route.fulfill({ contentType: "text/html", body: "" }));
    await page.goto(`${address}blank.html`);
    const folder = site + readdirSync("dist/web").find((name) => name.startsWith("app-"));
    const found = await page.evaluate(async (folder) => {
        const bytes = (await fetch(`${folder}/program.bin`)).body.pipeThrough(new DecompressionStream("gzip"));
        const program = await WebAssembly.compile(await new Response(bytes).arrayBuffer());
        const worker = new Worker(`${folder}/worker.js`, { type: "module" });
        const findings = [];
        worker.postMessage({ program, name: "first-hits", job: new Uint8Array(), files: new Map() });
        await new Promise((resolve, reject) => {
            worker.onerror = reject;
            worker.onmessage = ({ data }) => (data ? findings.push(new TextDecoder().decode(data)) : resolve());
        });
        // Each text comes after its length.
        return Object.fromEntries(findings.map((text) => JSON.parse(text.slice(text.indexOf('["')))));
    }, folder);
    const scenes = JSON.parse(desktop("list", "--json")).filter(({ kind }) => kind === "scene");
    assert.ok(scenes.length > 30);
    for (const { name } of scenes) {
        const ticks = found[name] ? ["--ticks", String(found[name][0])] : [];
        const [first] = JSON.parse(desktop("run", name, "--json", ...ticks)).hits;
        assert.deepEqual(found[name], first ? [first.tick, first.l] : null, name);
    }
});
