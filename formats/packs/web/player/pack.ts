// What the export puts in the page. Lengths are in u, and colours are shares of white.

export type Triple = [number, number, number];

export interface Sky {
    sides: string[];
    ambient: Triple;
    sun: Triple;
    towardsSun: Triple;
    haze: Triple;
    hazeDistance: number;
    windows: number;
    lamps: number;
    headlights: number;
}

export interface Track {
    name: string;
    mode: "circuit"|"sprint"|"fetch";
    laps: number;
    length: number;
    checksum: number; // Of all that a race depends on.
    route: string;    // An SVG path.
    sky: Sky;
    thumbnail: string;
    level: string; // This and the model are deflated.
    model: string;
}

export interface Pack {
    name: string;
    author: string;
    runtime: string;
    tracks: Track[];
}

export const unitsPerMetre = 3;

export async function inflate(base64: string): Promise<ArrayBuffer> {
    const packed = await (await fetch("data:;base64," + base64)).blob();
    return new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}
