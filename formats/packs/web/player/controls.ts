// The keyboard, gamepads and the buttons on a touch screen, as one player's input.

import type {Input} from "./simulation";

export type Action = "confirm"|"pause"|"respawn"|"previous"|"next";

// By their places, so that any layout of the keyboard serves.
const keyControls: Record<string, string> = {
    ArrowUp : "ahead", KeyW : "ahead", ArrowDown : "back", KeyS : "back", ArrowLeft : "left", KeyA : "left",
    ArrowRight : "right", KeyD : "right", Space : "handbrake",
};
const keyActions: Record<string, Action> = {Escape : "pause", KeyP : "pause", KeyR : "respawn"};
// By their numbers in the standard gamepad.
const padActions: Record<number, Action> = {0 : "confirm", 3 : "respawn", 9 : "pause", 14 : "previous", 15 : "next"};

export class Controls {
    /** What each key or finger that is down holds. */
    private readonly held = new Map<string|number, string>();
    private padButtons = new Set<number>();

    constructor(touchButtons: Iterable<HTMLElement>, private readonly act: (action: Action) => void,
                isDriving: () => boolean) {
        addEventListener("keydown", event => {
            if (event.ctrlKey || event.metaKey || event.altKey) {
                return;
            }
            if (event.code in keyControls && isDriving()) {
                this.held.set(event.code, keyControls[event.code]);
                event.preventDefault();
            } else if (event.code in keyActions && !event.repeat) {
                act(keyActions[event.code]);
            }
        });
        addEventListener("keyup", event => this.held.delete(event.code));
        addEventListener("blur", () => this.held.clear());
        for (const button of touchButtons) {
            // With no capture, a thumb can slide from one button to the next.
            button.onpointerdown = event => button.releasePointerCapture(event.pointerId);
            button.onpointerenter = event => this.held.set(event.pointerId, button.dataset.control ?? "");
            button.onpointerleave = event => this.held.delete(event.pointerId);
            button.oncontextmenu = event => event.preventDefault();
        }
    }

    /** To be asked once a frame, since gamepads send no events. */
    read(): Input {
        const deadZone = 0.12;
        const down = (control: string): number => +[...this.held.values()].includes(control);
        let throttle = down("ahead") - down("back");
        let steer = down("right") - down("left");
        const pressed = new Set<number>();
        for (const pad of navigator.getGamepads?.() ?? []) {
            const button = (index: number): number => pad?.buttons[index]?.value ?? 0;
            const stick = pad?.axes[0] ?? 0;
            throttle += Math.max(button(7), button(0)) - Math.max(button(6), button(1));
            steer += Math.sign(stick) * Math.max(0, Math.abs(stick) - deadZone) / (1 - deadZone) + button(15) - button(14);
            pad?.buttons.forEach((each, index) => each.pressed && pressed.add(index));
        }
        const fresh = [...pressed ].filter(index => index in padActions && !this.padButtons.has(index));
        this.padButtons = pressed;
        fresh.forEach(index => this.act(padActions[index]));
        const limit = (value: number): number => Math.max(-1, Math.min(1, value));
        return {throttle : limit(throttle), steer : limit(steer), handbrake : !!down("handbrake") || pressed.has(2), respawn : false};
    }
}
