// Each racer's lap times, and the ghost of the player's best lap, which the browser keeps.

import type {Track} from "./pack";
import {type Simulation, ticksPerSecond, type Transform} from "./simulation";

const ticksPerSample = 6;

interface BestLap {
    ticks: number;
    samples: Transform[];
}

export function timeText(ticks: number|undefined): string {
    if (ticks === undefined) {
        return "–";
    }
    const hundredths = Math.round(100 * ticks / ticksPerSecond);
    return `${Math.floor(hundredths / 6000)}:${(hundredths % 6000 / 100).toFixed(2).padStart(5, "0")}`;
}

export function bestLapOn(track: Track): BestLap|undefined {
    try {
        return JSON.parse(localStorage[`chicane/${track.checksum}`]) as BestLap;
    } catch {
        return undefined;
    }
}

export class Laps {
    /** For each racer, the ticks at which its laps began and ended. */
    private readonly marks: number[][];
    private samples: Transform[] = [];
    best: BestLap|undefined;

    /** Only a player's laps are kept, and a round of fetch is no lap. */
    constructor(private readonly track: Track, racers: number, private readonly isKept: boolean) {
        this.marks = Array.from({length : racers}, () => [0]);
        this.best = isKept ? bestLapOn(track) : undefined;
    }

    timesOf(racer: number): number[] { return this.marks[racer].slice(1).map((end, lap) => end - this.marks[racer][lap]); }
    startOfLap(racer: number): number { return this.marks[racer].at(-1) ?? 0; }

    afterStep(simulation: Simulation): void {
        const ticks = simulation.tick - this.startOfLap(0);
        if (this.isKept && (ticks - 1) % ticksPerSample === 0) {
            this.samples.push(simulation.car(0).transform.map(value => +value.toFixed(3)));
        }
        for (const racer of simulation.lapEnders()) {
            this.marks[racer].push(simulation.tick);
            if (racer === 0 && this.isKept) {
                this.keep({ticks, samples : this.samples.splice(0)});
            }
        }
    }

    private keep(lap: BestLap): void {
        if (lap.ticks < (this.best?.ticks ?? Infinity)) {
            this.best = lap;
            try {
                localStorage[`chicane/${this.track.checksum}`] = JSON.stringify(lap);
            } catch {
                // Where the browser stores nothing, it lasts for this race.
            }
        }
    }

    /** Two places of the ghost, and its share of the way from one to the other. */
    ghostAt(tick: number): [ Transform, Transform, number ]|undefined {
        const place = Math.max(0, tick - this.startOfLap(0) - 1) / ticksPerSample;
        const [from, to] = this.best?.samples.slice(Math.floor(place), Math.floor(place) + 2) ?? [];
        return to ? [ from, to, place % 1 ] : undefined;
    }
}
