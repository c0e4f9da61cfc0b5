// The picture of a race: the sky, the lights, the cars and the camera behind one of them. Lengths are in u.

import * as THREE from "three";

import {type Sky, type Track, unitsPerMetre} from "./pack";
import {loadScenery, meshesIn, type Scenery} from "./scenery";
import {type Car, type Mesh, type Simulation, ticksPerSecond, type Transform} from "./simulation";

const up = new THREE.Vector3(0, 1, 0);
const shadowReach = 260;
const lampsAtOnce = 8;

function place(object: THREE.Object3D, transform: Transform, scale: number = 1): void {
    object.position.fromArray(transform).multiplyScalar(scale);
    object.quaternion.fromArray(transform, 3);
}

function modelOf({vertices, indices, texels, width, height}: Mesh, opacity: number = 1): THREE.Mesh {
    const packed = new THREE.InterleavedBuffer(vertices, 8);
    const geometry = new THREE.BufferGeometry()
                         .setAttribute("position", new THREE.InterleavedBufferAttribute(packed, 3, 0))
                         .setAttribute("normal", new THREE.InterleavedBufferAttribute(packed, 3, 3))
                         .setAttribute("uv", new THREE.InterleavedBufferAttribute(packed, 2, 6))
                         .setIndex(new THREE.BufferAttribute(indices, 1));
    // A texel's fourth byte is its glow, and no opacity.
    const map = new THREE.DataTexture(texels.map((value, index) => index % 4 === 3 ? 255 : value), width, height);
    map.needsUpdate = true;
    const model = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({map, opacity, transparent : opacity < 1}));
    model.castShadow = model.receiveShadow = opacity === 1;
    return model;
}

function release(root: THREE.Object3D): void {
    for (const mesh of meshesIn(root)) {
        const material = mesh.material as THREE.MeshLambertMaterial;
        [mesh.geometry, material, material.map, material.emissiveMap].forEach(part => part?.dispose());
    }
    root.clear();
}

export class View {
    private readonly renderer: THREE.WebGLRenderer;
    private readonly scene = new THREE.Scene();
    private readonly camera = new THREE.PerspectiveCamera(60, 1, 2);
    private readonly sun = new THREE.DirectionalLight();
    private readonly cars = new THREE.Group();
    private readonly heading = new THREE.Vector3();
    private readonly prize = new THREE.Mesh(new THREE.CylinderGeometry(2, 2, 3.4), new THREE.MeshLambertMaterial({emissive : 0x555555}));
    private ghost = new THREE.Mesh();
    private headlight = new THREE.SpotLight();
    private lamps: THREE.PointLight[] = [];
    private loaded?: {scenery: Scenery, sky: Sky};

    constructor(canvas: HTMLCanvasElement, private readonly simulation: Simulation) {
        THREE.ColorManagement.enabled = false;
        // Or the edge of a smoothed triangle takes its colour from a neighbour in the texture.
        for (const chunk of ["uv_pars_vertex", "uv_pars_fragment"] as const) {
            THREE.ShaderChunk[chunk] = THREE.ShaderChunk[chunk].replaceAll("varying", "centroid varying");
        }
        this.renderer = new THREE.WebGLRenderer({canvas, antialias : true});
        this.renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
        this.renderer.shadowMap.enabled = true;
        this.sun.shadow.mapSize.setScalar(2048);
        this.sun.shadow.normalBias = 0.5;
        this.sun.shadow.camera.copy(new THREE.OrthographicCamera(-shadowReach, shadowReach, shadowReach, -shadowReach, 1, 2000));
        const fit = (): void => {
            this.renderer.setDrawingBufferSize(innerWidth, innerHeight, Math.min(devicePixelRatio, 2));
            this.camera.aspect = innerWidth / innerHeight;
        };
        addEventListener("resize", fit);
        fit();
    }

    async load(track: Track): Promise<void> {
        const {sky} = track;
        release(this.scene);
        (this.scene.background as THREE.Texture | null)?.dispose();
        const scenery = await loadScenery(track);
        const box = await new THREE.CubeTextureLoader().loadAsync(sky.sides);
        box.colorSpace = THREE.NoColorSpace;
        this.scene.background = box;
        this.scene.fog = new THREE.Fog(new THREE.Color(...sky.haze), 0.25 * sky.hazeDistance, sky.hazeDistance);
        this.camera.far = sky.hazeDistance;
        // three.js divides all light by pi.
        const ambient = new THREE.Color(...sky.ambient);
        this.sun.color.setRGB(...sky.sun);
        this.sun.intensity = Math.PI;
        this.sun.castShadow = true;
        this.headlight = new THREE.SpotLight(0xFFF2D0, 9 * sky.headlights, 220, 0.5, 0.8, 0);
        this.headlight.visible = sky.headlights > 0;
        this.lamps = scenery.lamps.slice(0, sky.lamps > 0 ? lampsAtOnce : 0).map(() => new THREE.PointLight(0, 0, 1, 0));
        this.scene.add(new THREE.HemisphereLight(ambient.clone().multiplyScalar(1.04), ambient.multiplyScalar(0.76), Math.PI),
                       this.sun, this.sun.target, this.headlight, this.headlight.target, ...this.lamps, scenery.root, this.cars, this.prize);
        this.loaded = {scenery, sky};
    }

    /** Once the simulation has started a race. */
    lineUp(): void {
        const {simulation} = this;
        release(this.cars);
        for (let racer = 0; racer < simulation.carCount; ++racer) {
            const {bodyMesh, wheelMesh, wheels} = simulation.car(racer);
            const wheel = modelOf(simulation.mesh(wheelMesh));
            this.cars.add(new THREE.Group().add(modelOf(simulation.mesh(bodyMesh)), ...wheels.map(() => wheel.clone())));
        }
        this.ghost = modelOf(simulation.mesh(simulation.car(0).bodyMesh), 0.4);
        this.cars.add(this.ghost);
        this.heading.setScalar(0);
        this.camera.up.copy(up);
    }

    /** `lead` is the time since the last tick, and `seconds` that since the last frame. */
    draw(cars: Car[], ghost: [ Transform, Transform, number ]|undefined, lead: number, seconds: number): void {
        if (!this.loaded) {
            return;
        }
        const {simulation, loaded : {scenery, sky}} = this;
        cars.forEach((car, racer) => {
            const group = this.cars.children[racer];
            group.position.fromArray(car.velocity).multiplyScalar(lead);
            [car.transform, ...car.wheels].forEach((transform, part) => place(group.children[part], transform));
        });
        this.ghost.visible = !!ghost;
        if (ghost) {
            const [from, to, share] = ghost;
            place(this.ghost, from);
            this.ghost.position.lerp(new THREE.Vector3().fromArray(to), share);
            this.ghost.quaternion.slerp(new THREE.Quaternion().fromArray(to, 3), share).normalize();
        }
        scenery.objects.forEach((node, index) => {
            if (node.userData.effect === "solid" || node.userData.effect === "pickup") {
                const {transform, taken} = simulation.object(index);
                place(node, transform, 1 / unitsPerMetre);
                node.visible = !taken;
            }
        });
        scenery.loose.forEach((node, index) => place(node, simulation.loose(index), 1 / unitsPerMetre));
        scenery.pulses.forEach(texture => texture.offset.x = -(simulation.tick / ticksPerSecond + lead) % 1);
        const prize = simulation.prize();
        this.prize.visible = !!prize;
        prize && this.prize.position.fromArray(prize.position);

        const position = new THREE.Vector3().fromArray(cars[0].transform).add(this.cars.children[0].position);
        this.follow(cars[0], position, seconds);
        this.light(position, scenery, sky);
        this.renderer.render(this.scene, this.camera);
    }

    private follow(car: Car, position: THREE.Vector3, seconds: number): void {
        const {camera, heading} = this;
        const easing = (ratePerSecond: number): number => 1 - Math.exp(-ratePerSecond * seconds);
        const rotation = new THREE.Quaternion().fromArray(car.transform, 3);
        const roof = up.clone().applyQuaternion(rotation);
        // It stays level on hills, and goes with the car round a loop.
        const steepness = car.grounded ? THREE.MathUtils.clamp((0.9 - roof.y) / 0.35, 0, 1) : 0;
        camera.up.lerp(up.clone().lerp(roof, steepness), easing(car.grounded ? 9 : 4)).normalize();
        heading.lerp(new THREE.Vector3(0, 0, 1).applyQuaternion(rotation), easing(6) || 1).normalize();
        const boom = heading.clone().multiplyScalar(-33).addScaledVector(camera.up, 11.5);
        const room = this.simulation.clearance(position.toArray(), boom.toArray(), boom.length() + 2);
        camera.position.copy(position).add(boom.setLength(Math.max(room - 2, room / 2)));
        camera.lookAt(position.clone().addScaledVector(heading, 22).addScaledVector(camera.up, 4.5));
        // An upright phone needs more, to see the road's sides.
        const degrees = (56 + 0.09 * Math.min(Math.abs(car.speed), 160)) * (camera.aspect < 1 ? 1.4 : 1);
        camera.fov += (degrees - camera.fov) * easing(2);
        camera.updateProjectionMatrix();
    }

    private light(position: THREE.Vector3, scenery: Scenery, sky: Sky): void {
        const ahead = position.clone().addScaledVector(this.heading, 0.6 * shadowReach);
        // In strides, so that the edges of shadows do not crawl.
        this.sun.target.position.copy(ahead).divideScalar(64).round().multiplyScalar(64);
        this.sun.position.fromArray(sky.towardsSun).multiplyScalar(1000).add(this.sun.target.position);
        this.headlight.position.copy(position).addScaledVector(this.heading, 4).addScaledVector(this.camera.up, 8);
        this.headlight.target.position.copy(ahead);
        if (this.lamps.length > 0) {
            const middle = ahead.lerp(position, 0.5);
            scenery.lamps.sort((one, other) => one.position.distanceToSquared(middle) - other.position.distanceToSquared(middle));
            const furthest = scenery.lamps[this.lamps.length]?.position.distanceTo(middle) ?? Infinity;
            this.lamps.forEach((light, index) => {
                const lamp = scenery.lamps[index];
                light.position.copy(lamp.position);
                light.color.copy(lamp.colour);
                light.distance = lamp.range;
                // It fades out before another takes its place.
                light.intensity = 4 * sky.lamps * Math.min(1, (furthest - lamp.position.distanceTo(middle)) / 40);
            });
        }
    }
}
