// chicane.h, as WebAssembly. The offsets are those of its structs on wasm32.

import type {Triple} from "./pack";

export const ticksPerSecond = 120;
export const drivers = ["player", "novice", "club", "ace"];

/** A position, and then a rotation as x, y, z, w. */
export type Transform = number[];

export interface Input {
    throttle: number;
    steer: number;
    handbrake: boolean;
    respawn: boolean;
}

export interface Car {
    transform: Transform;
    velocity: Triple;
    wheels: Transform[];
    speed: number; // u/s
    place: number;
    lapsDone: number;
    score: number;
    bodyMesh: number;
    wheelMesh: number;
    grounded: boolean;
    finished: boolean;
}

export interface Mesh {
    vertices: Float32Array; // Position, normal and uv.
    indices: Uint32Array;
    texels: Uint8Array;
    width: number;
    height: number;
}

/** It holds one level and one race at a time. */
export class Simulation {
    private level = 0;
    private race = 0;
    /** Room for the largest struct, through which all of them pass. */
    private readonly scratch: number;

    private constructor(private readonly c: Record<string, (...values: number[]) => number>,
                        private readonly memory: WebAssembly.Memory) {
        c._initialize();
        this.scratch = c.malloc(1024);
    }

    static async from(wasm: ArrayBuffer): Promise<Simulation> {
        const module = await WebAssembly.compile(wasm);
        // The C library asks for a system only to report that it aborts.
        const refuse = (): never => { throw new Error("The simulation has stopped."); };
        const system = Object.fromEntries(WebAssembly.Module.imports(module).map(({name}) => [name, refuse]));
        const {exports} = await WebAssembly.instantiate(module, {wasi_snapshot_preview1 : system});
        return new Simulation(exports as Simulation["c"], exports.memory as WebAssembly.Memory);
    }

    // Views are made anew each time, since memory that grows leaves the old ones empty.
    private doubles(): Float64Array { return new Float64Array(this.memory.buffer, this.scratch, 128); }
    private integers(): Int32Array { return new Int32Array(this.memory.buffer, this.scratch, 256); }
    private bytes(): Uint8Array { return new Uint8Array(this.memory.buffer, this.scratch, 1024); }
    private numbersAt(first: number, count: number): number[] { return [...this.doubles().subarray(first, first + count) ]; }

    private orThrow(handle: number, errorAt: number): number {
        if (!handle) {
            throw new Error(new TextDecoder().decode(this.bytes().subarray(errorAt, this.bytes().indexOf(0, errorAt))));
        }
        return handle;
    }

    load(level: ArrayBuffer): void {
        this.c.chicane_race_destroy(this.race);
        this.c.chicane_level_destroy(this.level);
        this.race = this.level = 0;
        const copy = this.c.malloc(level.byteLength);
        new Uint8Array(this.memory.buffer).set(new Uint8Array(level), copy);
        const handle = this.c.chicane_level_load(copy, level.byteLength, this.scratch);
        this.c.free(copy);
        this.level = this.orThrow(handle, 0);
    }

    start(entrants: string[], laps: number): void {
        const errorAt = 32;
        this.c.chicane_race_destroy(this.race);
        this.race = 0;
        this.integers().set([ 0, 0, entrants.length, laps, ...entrants.map(name => drivers.indexOf(name)) ]);
        this.race = this.orThrow(this.c.chicane_race_start(this.level, this.scratch, this.scratch + errorAt), errorAt);
    }

    step(input: Input): void {
        this.doubles().set([ input.throttle, input.steer ]);
        this.bytes().set([ +input.handbrake, +input.respawn ], 16);
        this.c.chicane_race_set_input(this.race, 0, this.scratch);
        this.c.chicane_race_step(this.race);
    }

    get tick(): number { return this.c.chicane_race_tick(this.race); }
    get finished(): boolean { return !!this.c.chicane_race_finished(this.race); }
    get carCount(): number { return this.c.chicane_race_car_count(this.race); }
    get hash(): string { return BigInt.asUintN(64, BigInt(this.c.chicane_race_hash(this.race))).toString(16).padStart(16, "0"); }

    goesWrongWay(racer: number): boolean { return !!this.c.chicane_race_wrong_way(this.race, racer); }

    /** The racers who ended a lap or the race in the last step. */
    lapEnders(): Set<number> {
        const [lap, finish] = [ 1, 2 ];
        const racers = new Set<number>();
        for (let index = 0; this.c.chicane_race_event(this.race, index, this.scratch); ++index) {
            const [, , kind, racer] = this.integers();
            if (kind === lap || kind === finish) {
                racers.add(racer);
            }
        }
        return racers;
    }

    car(racer: number): Car {
        this.c.chicane_race_car(this.race, racer, this.scratch);
        const [, place, lapsDone, , score, bodyMesh, wheelMesh] = this.integers().subarray(80);
        return {
            transform : this.numbersAt(0, 7),
            velocity : this.numbersAt(7, 3) as Triple,
            wheels : [ 10, 17, 24, 31 ].map(first => this.numbersAt(first, 7)),
            speed : this.doubles()[38],
            place,
            lapsDone,
            score,
            bodyMesh,
            wheelMesh,
            grounded : !!this.bytes()[348],
            finished : !!this.bytes()[349],
        };
    }

    object(index: number): {transform: Transform, taken: boolean} {
        this.c.chicane_race_object(this.race, index, this.scratch);
        return {transform : this.numbersAt(0, 7), taken : !!this.bytes()[56]};
    }

    loose(index: number): Transform {
        this.c.chicane_race_loose(this.race, index, this.scratch);
        return this.numbersAt(0, 7);
    }

    prize(): {position: Triple, carrier: number}|undefined {
        return this.c.chicane_race_prize(this.race, this.scratch)
                   ? {position : this.numbersAt(0, 3) as Triple, carrier : this.integers()[6]}
                   : undefined;
    }

    /** How far it is to the first solid thing, or else the limit. */
    clearance(origin: Triple, direction: Triple, limit: number): number {
        this.doubles().set([...origin, ...direction ]);
        const hits = this.c.chicane_level_cast_ray(this.level, this.scratch, this.scratch + 24, limit, this.scratch + 48);
        return hits ? this.doubles()[12] : limit;
    }

    mesh(index: number): Mesh {
        this.c.chicane_level_mesh(this.level, index, this.scratch);
        const [vertices, indices, texels, vertexCount, indexCount, width, height] = this.integers();
        return {
            vertices : new Float32Array(this.memory.buffer, vertices, 8 * vertexCount).slice(),
            indices : new Uint32Array(this.memory.buffer, indices, indexCount).slice(),
            texels : new Uint8Array(this.memory.buffer, texels, 4 * width * height).slice(),
            width,
            height,
        };
    }
}
