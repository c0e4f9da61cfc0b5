// From the menu, through a race, to its results.

import {type Action, Controls} from "./controls";
import {Laps} from "./laps";
import {inflate, type Pack, type Track} from "./pack";
import {drawMap, element, listTracks, show, shown, showRace, showResults, write} from "./screens";
import {type Car, type Input, Simulation, ticksPerSecond} from "./simulation";
import {View} from "./view";

const countdownSeconds = 3;
/** A slower machine slows the race down, and skips none of it. */
const longestFrameSeconds = 0.25;
const noInput: Input = {throttle : 0, steer : 0, handbrake : false, respawn : false};

function fault(error: unknown): void {
    write("cause", error instanceof Error ? error.message : String(error));
    show("fault");
}

class Game {
    private track: Track;
    private loaded?: Track;
    private laps: Laps;
    private lapCount = 1;
    private isPlayed = true;
    private wantsRespawn = false;
    private seconds = 0; // Of the race. It is negative in the countdown.
    private readonly view: View;
    private readonly controls: Controls;

    constructor(private readonly pack: Pack, private readonly simulation: Simulation) {
        this.track = pack.tracks[0];
        this.laps = new Laps(this.track, 1, false);
        this.view = new View(element<HTMLCanvasElement>("picture"), simulation);
        this.controls = new Controls(document.querySelectorAll<HTMLElement>("[data-control]"), action => this.act(action), () => shown() === "race");
        const commands: Record<string, () => void> = {
            race : () => this.start(true).catch(fault),
            watch : () => this.start(false).catch(fault),
            again : () => this.start(this.isPlayed).catch(fault),
            menu : () => this.choose(this.track),
            skip : () => this.finish(),
            pause : () => this.act("pause"),
            respawn : () => this.act("respawn"),
        };
        for (const button of document.querySelectorAll<HTMLElement>("[data-command]")) {
            button.onclick = commands[button.dataset.command ?? ""];
        }
        addEventListener("blur", () => shown() === "race" && this.isPlayed && show("paused"));
        element<HTMLInputElement>("laps").valueAsNumber = this.track.laps;
        this.choose(this.track);
    }

    private choose(track: Track): void {
        if (track !== this.track) {
            element<HTMLInputElement>("laps").valueAsNumber = track.laps;
        }
        this.track = track;
        listTracks(this.pack, track, chosen => this.choose(chosen));
        show("menu");
    }

    private act(action: Action): void {
        const {tracks} = this.pack;
        if (action === "confirm") {
            document.querySelector<HTMLElement>(`#${shown()} .main`)?.click();
        } else if (shown() === "menu" && (action === "previous" || action === "next")) {
            this.choose(tracks[(tracks.indexOf(this.track) + (action === "next" ? 1 : tracks.length - 1)) % tracks.length]);
        } else if (shown() === "race") {
            this.wantsRespawn ||= action === "respawn";
            action === "pause" && show("paused");
        } else if (shown() === "paused" && action === "pause") {
            show("race");
        } else if ((shown() === "paused" || shown() === "results") && action !== "previous" && action !== "next") {
            this.choose(this.track);
        }
    }

    private async start(isPlayed: boolean): Promise<void> {
        const {track, simulation} = this;
        show("loading");
        if (this.loaded !== track) {
            this.loaded = undefined;
            simulation.load(await inflate(track.level));
            await this.view.load(track);
            this.loaded = track;
        }
        const skill = element<HTMLSelectElement>("skill").value;
        const rivals = Array<string>(+element<HTMLSelectElement>("rivals").value).fill(skill);
        const laps = Math.round(element<HTMLInputElement>("laps").valueAsNumber) || track.laps;
        this.lapCount = track.mode === "circuit" ? Math.max(1, Math.min(99, laps)) : 1;
        simulation.start([ isPlayed ? "player" : skill, ...rivals ], this.lapCount);
        this.laps = new Laps(track, simulation.carCount, isPlayed && track.mode !== "fetch");
        this.isPlayed = isPlayed;
        this.wantsRespawn = false;
        this.seconds = -countdownSeconds;
        this.view.lineUp();
        document.body.classList.toggle("watching", !isPlayed);
        show("race");
        drawMap(track, simulation.carCount);
    }

    private step(input: Input): void {
        this.simulation.step({...input, respawn : this.wantsRespawn});
        this.wantsRespawn = false;
        this.laps.afterStep(this.simulation);
    }

    private cars(): Car[] { return Array.from({length : this.simulation.carCount}, (_, racer) => this.simulation.car(racer)); }

    /** The computer's drivers finish at once, unless even a crawl would have by then. */
    private finish(): void {
        const crawlSpeed = 8; // u/s
        const lastTick = this.simulation.tick + ticksPerSecond * (90 + 2 * this.lapCount * this.track.length / crawlSpeed);
        while (!this.simulation.finished && this.simulation.tick < lastTick) {
            this.step(noInput);
        }
        showResults(this.track, this.cars(), this.laps, this.isPlayed, this.simulation.hash);
    }

    private message(): string {
        const carrier = this.simulation.prize()?.carrier;
        if (this.seconds < 0.7) {
            return this.seconds < 0 ? String(Math.ceil(-this.seconds)) : "Go!";
        }
        if (carrier !== undefined) {
            return carrier < 0 ? "Fetch the roll" : (carrier === 0 ? "Bring it to the start" : "Ram the car that has it");
        }
        return this.simulation.goesWrongWay(0) ? "Wrong way" : "";
    }

    frame(seconds: number): void {
        const {simulation} = this;
        const input = this.controls.read();
        if (shown() !== "race") {
            return;
        }
        this.seconds += Math.min(seconds, longestFrameSeconds);
        while (simulation.tick + 1 <= this.seconds * ticksPerSecond && !simulation.finished) {
            this.step(input);
        }
        const cars = this.cars();
        const ticks = Math.max(0, this.seconds * ticksPerSecond);
        this.view.draw(cars, this.seconds > 0 ? this.laps.ghostAt(ticks) : undefined, (ticks - simulation.tick) / ticksPerSecond, seconds);
        showRace(this.track, cars, this.laps, this.lapCount, simulation.tick, this.message());
        if (this.isPlayed ? cars[0].finished : simulation.finished) {
            this.finish();
        }
    }
}

async function main(): Promise<void> {
    const pack = JSON.parse(element("pack").textContent ?? "") as Pack;
    const game = new Game(pack, await Simulation.from(await inflate(pack.runtime)));
    for (let last = performance.now();;) {
        const now = await new Promise<number>(requestAnimationFrame);
        game.frame(Math.max(0, now - last) / 1000);
        last = now;
    }
}

main().catch(fault);
