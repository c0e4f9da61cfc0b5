// What is written over the picture: the menu, the race's display and the results. Names are only ever set as text.

import {bestLapOn, type Laps, timeText} from "./laps";
import {type Pack, type Track, unitsPerMetre} from "./pack";
import type {Car} from "./simulation";

export type Screen = "menu"|"loading"|"race"|"paused"|"results"|"fault";

const racers = [ "Red", "Blue", "Yellow", "Green" ];
const colours = [ "#eb4840", "#488cf5", "#facc30", "#54c860" ];
const ordinals = [ "1st", "2nd", "3rd", "4th" ];

export function element<Kind extends Element = HTMLElement>(id: string): Kind {
    return document.getElementById(id) as Element as Kind;
}

export function write(id: string, text: string): void {
    element(id).textContent = text;
}

export function show(screen: Screen): void {
    document.body.dataset.screen = screen;
    (document.activeElement as HTMLElement | null)?.blur();
    document.querySelector<HTMLElement>(`#${screen} .main`)?.focus();
}

export function shown(): Screen {
    return document.body.dataset.screen as Screen;
}

export function listTracks(pack: Pack, chosen: Track, choose: (track: Track) => void): void {
    document.title = pack.name;
    write("name", pack.name);
    write("author", pack.author && `by ${pack.author}`);
    element("tracks").replaceChildren(...pack.tracks.map(track => {
        const card = element<HTMLTemplateElement>("card").content.children[0].cloneNode(true) as HTMLElement;
        const [picture, name, facts] = card.children;
        const best = bestLapOn(track);
        picture.setAttribute("src", track.thumbnail);
        name.textContent = track.name;
        facts.textContent = `${(track.length / unitsPerMetre / 1000).toFixed(1)} km ${track.mode}` +
                            (best ? ` · best ${timeText(best.ticks)}` : "");
        card.ariaPressed = String(track === chosen);
        card.onclick = () => choose(track);
        return card;
    }));
    element("lapsField").hidden = chosen.mode !== "circuit";
}

export function drawMap(track: Track, count: number): void {
    const route = element<SVGPathElement>("route");
    route.setAttribute("d", track.route);
    const {x, y, width, height} = route.getBBox();
    const margin = Math.max(width, height) / 16;
    element("map").setAttribute("viewBox", `${x - margin} ${y - margin} ${width + 2 * margin} ${height + 2 * margin}`);
    [...element("dots").children].reverse().forEach((dot, racer) => dot.setAttribute("stroke", racer < count ? colours[racer] : "none"));
}

export function showRace(track: Track, cars: Car[], laps: Laps, lapCount: number, tick: number, message: string): void {
    const own = cars[0];
    write("place", cars.length > 1 ? ordinals[own.place - 1] : "");
    write("lap", {circuit : `Lap ${Math.min(own.lapsDone + 1, lapCount)} of ${lapCount}`, sprint : "", fetch : `${own.score} points`}[track.mode]);
    write("time", timeText(own.finished ? laps.startOfLap(0) : tick - laps.startOfLap(0)));
    write("last", laps.timesOf(0).length > 0 ? `Last ${timeText(laps.timesOf(0).at(-1))}` : "");
    write("best", laps.best ? `Best ${timeText(laps.best.ticks)}` : "");
    write("speed", (3.6 * Math.abs(own.speed) / unitsPerMetre).toFixed(0));
    write("message", message);
    const dots = [...element("dots").children ].reverse();
    cars.forEach(({transform : [ x, , z ]}, racer) => dots[racer].setAttribute("d", `M${x} ${z}h0.1`));
}

export function showResults(track: Track, cars: Car[], laps: Laps, isPlayed: boolean, hash: string): void {
    const isFetch = track.mode === "fetch";
    write("resultsName", track.name);
    write("lastColumn", isFetch ? "Points" : "Best lap");
    write("hash", hash);
    const table = element<HTMLTableSectionElement>("standings");
    table.replaceChildren();
    for (const [racer, car] of [...cars.entries()].sort(([, one ], [, other ]) => one.place - other.place)) {
        const times = laps.timesOf(racer);
        const row = table.insertRow();
        for (const text of [ordinals[car.place - 1], racer === 0 && isPlayed ? "You" : racers[racer],
                            timeText(car.finished ? laps.startOfLap(racer) : undefined),
                            isFetch ? String(car.score) : timeText(times.length > 0 ? Math.min(...times) : undefined)]) {
            row.insertCell().textContent = text;
        }
        row.cells[1].style.color = colours[racer];
    }
    write("lapTimes", laps.timesOf(0).length > 1 && isPlayed ? "Your laps: " + laps.timesOf(0).map(timeText).join(", ") : "");
    show("results");
}
