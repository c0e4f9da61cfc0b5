// Plays exported pages from disk in headless Chromium. Usage: node page_test.mjs BUILD_FOLDER
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

const patienceMilliseconds = 120_000;
const build = resolve(process.argv[2]);
const samples = fileURLToPath(new URL("../../resources/samples", import.meta.url));
const executablePath = process.env.PATH.split(delimiter).map(folder => join(folder, "chromium")).find(existsSync);
if (!executablePath || !existsSync(join(build, "checkers/node_modules/playwright-core"))) {
    console.log("scripts/checkers installs Chromium and Playwright");
    process.exit(77);
}
const { chromium } = createRequire(join(build, "checkers/package.json"))("playwright-core");
const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
const folder = mkdtempSync(join(tmpdir(), "chicane-web-"));
after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
});

function chicane(...words) {
    return JSON.parse(execFileSync(join(build, "bin/chicane"), [...words, "--json"], { cwd: folder, stdio: "pipe" }));
}

/** The test fails if the page reports an error, or asks for anything but itself. */
async function open(context, name, options = {}) {
    const page = await browser.newPage({ viewport: { width: 480, height: 360 }, offline: true, ...options });
    const troubles = [];
    page.on("pageerror", error => troubles.push(error.message));
    page.on("console", message => message.type() === "error" && troubles.push(message.text()));
    page.on("request", request => /^(data|blob):|\.html$/.test(request.url()) || troubles.push(request.url()));
    context.after(async () => {
        await page.close();
        assert.deepEqual(troubles, []);
    });
    page.setDefaultTimeout(patienceMilliseconds);
    await page.goto(pathToFileURL(join(folder, `${name}.html`)).href);
    await page.waitForSelector("#menu");
    return page;
}

async function until(page, id, holds) {
    for (const end = Date.now() + patienceMilliseconds; !holds(await page.textContent(`#${id}`));) {
        assert.ok(Date.now() < end, `${id} never came to ${holds}`);
        await page.waitForTimeout(20);
    }
}

const carPlace = async page => (await page.getAttribute("#dots path:last-child", "d")).match(/[\d.]+/g).map(Number);

/** The next frame's pixels, which can be read only before the browser shows them. */
function frameOf(page) {
    return page.evaluate(() => new Promise(done => requestAnimationFrame(() => {
        const copy = new OffscreenCanvas(96, 72).getContext("2d");
        copy.drawImage(document.getElementById("picture"), 0, 0, 96, 72);
        done([...new Uint32Array(copy.getImageData(0, 0, 96, 72).data.buffer)]);
    })));
}

const channels = pixel => [pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255];
const redPixels = frame => frame.map(channels).filter(([red, green, blue]) => red > 100 && red > 2 * Math.max(green, blue)).length;

// A straight sprint to the east, which the throttle alone finishes.
const hostileName = `</script><img src=x onerror="document.title='broken'"> & <!-- Côte`;
writeFileSync(join(folder, "dash.track"), JSON.stringify({
    format: "chicane-track", version: 2, name: hostileName, size: [14, 6], race: { mode: "sprint" },
    arcRoads: [{ id: "road", points: [100, 800].map(x => ({ position: [x, 0, 200], direction: [1, 0, 0], width: 60, bank: 0 })) }],
    markers: [{ id: "grid", kind: "grid", position: [200, 0, 200], heading: 90 },
              { id: "finish", kind: "finish", position: [600, 0, 200], heading: 90 }],
}));
chicane("export", "dash.track", "--target", "web", "--author", hostileName, "-o", ".");

async function startDash(context, options) {
    const page = await open(context, "dash", options);
    await page.selectOption("#rivals", "0");
    return page;
}

for (const file of readdirSync(samples)) {
    test(`computer drivers finish ${file} in the hash of chicane race`, async context => {
        const name = file.replace(".track", "");
        chicane("export", join(samples, file), "--target", "web", "-o", ".");
        // That one is no usual track: its pipes and loops have five times the triangles to collide with.
        assert.ok(name === "loop-lagoon" || statSync(join(folder, `${name}.html`)).size < 5 << 20);
        const page = await open(context, name);
        await page.selectOption("#skill", "ace");
        await page.click("text=Watch");
        await until(page, "speed", text => text !== "");
        assert.ok(new Set(await frameOf(page)).size > 300, "it draws");
        await page.dispatchEvent("text=Skip to the Finish", "click");
        await page.waitForSelector("#results");
        const race = chicane("race", join(samples, file), "--rounds", "1");
        assert.ok(race.finished);
        assert.equal(await page.textContent("#hash"), race.stateHash);
    });
}

test("names are only text", async context => {
    const page = await open(context, "dash");
    assert.equal(await page.textContent(".card b"), hostileName);
    assert.equal(await page.textContent("#author"), `by ${hostileName}`);
    assert.equal(await page.title(), "dash");
});

test("each track of a pack can be chosen, with its own laps", async context => {
    const second = join(samples, "two-ways.track");
    chicane("export", "dash.track", second, "--target", "web", "--name", "cup", "-o", ".");
    const page = await open(context, "cup");
    await page.selectOption("#skill", "ace");
    for (const [card, words] of [[0, ["dash.track"]], [1, [second, "--laps", "1"]]]) {
        await page.locator(".card").nth(card).click();
        card > 0 && await page.fill("#laps", "1");
        await page.click("text=Watch");
        await page.click("text=Skip to the Finish");
        assert.equal(await page.textContent("#hash"), chicane("race", ...words).stateHash);
        await page.click("#results >> text=Menu");
    }
});

test("keys drive to the finish, and the best lap comes back as a ghost", async context => {
    const page = await startDash(context);
    await page.click("#menu .main");
    await page.waitForSelector("#race");
    await page.keyboard.down("ArrowUp");
    await page.waitForSelector("#results");
    await page.keyboard.up("ArrowUp");
    const time = await page.textContent("#standings td:nth-child(3)");
    assert.match(time, /^0:0[4-9]\.\d\d$/);

    await page.reload();
    assert.match(await page.textContent(".card small"), new RegExp(`best ${time}`));
    await page.selectOption("#rivals", "0");
    await page.click("#menu .main");
    await until(page, "best", text => text !== "");
    // The car stands still, so all that changes the picture is the ghost, as it drives away.
    await until(page, "message", text => text === "1");
    const alone = await frameOf(page);
    assert.ok(redPixels(alone) > 20, "the car is drawn");
    await until(page, "time", text => text > "0:01.20");
    const haunted = await frameOf(page);
    const reddened = haunted.filter((pixel, index) => channels(pixel)[0] > channels(alone[index])[0] + 20 && channels(pixel)[2] < channels(alone[index])[2]);
    assert.ok(reddened.length > 4, "the ghost is drawn");

    await page.keyboard.press("Escape");
    const paused = await page.textContent("#time");
    await page.waitForTimeout(300);
    assert.equal(await page.textContent("#time"), paused);
    await page.keyboard.press("Escape");
    await page.keyboard.down("KeyW");
    await page.keyboard.down("KeyA");
    await until(page, "speed", text => text > 25);
    assert.ok((await carPlace(page))[1] < 199.5, "left is north");
});

test("a gamepad starts the race and drives", async context => {
    const page = await startDash(context);
    await page.evaluate(() => {
        window.pad = { axes: [1, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) };
        navigator.getGamepads = () => [null, window.pad];
        window.pad.buttons[0] = { pressed: true, value: 1 };
    });
    await until(page, "speed", text => text > 25);
    assert.ok((await carPlace(page))[1] > 200.5, "right is south");
});

test("two thumbs drive", async context => {
    const page = await startDash(context, { hasTouch: true, isMobile: true });
    await page.tap("#menu .main");
    await page.waitForSelector("#race");
    const touchPoints = [];
    for (const control of ["ahead", "left"]) {
        const { x, y } = await page.locator(`[data-control=${control}]`).boundingBox();
        touchPoints.push({ x: x + 20, y: y + 20, id: touchPoints.length });
    }
    const screen = await page.context().newCDPSession(page);
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await until(page, "speed", text => text > 25);
    assert.ok((await carPlace(page))[1] < 199.5, "left is north");
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await until(page, "speed", text => text < 20);
});
