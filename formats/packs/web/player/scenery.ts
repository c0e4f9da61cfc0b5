// A track's glTF, made ready to draw.

import * as THREE from "three";
import {GLTFLoader} from "three/addons/loaders/GLTFLoader.js";

import {inflate, type Track, type Triple, unitsPerMetre} from "./pack";

export interface Lamp {
    position: THREE.Vector3;
    colour: THREE.Color;
    range: number;
}

export interface Scenery {
    root: THREE.Group; // In u. What is under it is in metres.
    objects: THREE.Object3D[];
    loose: THREE.Object3D[];
    lamps: Lamp[];
    pulses: THREE.Texture[];
}

export function meshesIn(root: THREE.Object3D): THREE.Mesh[] {
    return root.getObjectsByProperty("isMesh", true) as THREE.Mesh[];
}

/** Lit as in the editor, where colours are multiplied just as they are stored. */
function plainMaterial(source: THREE.MeshStandardMaterial, windows: number): THREE.Material {
    const {map, emissiveMap, side, transparent, alphaTest} = source;
    for (const texture of [ map, emissiveMap ]) {
        texture && (texture.colorSpace = THREE.NoColorSpace);
    }
    return transparent ? new THREE.MeshBasicMaterial({map, side, transparent, depthWrite : false})
                       : new THREE.MeshLambertMaterial({
                             map, side, alphaTest, emissiveMap, emissive : source.emissive, emissiveIntensity : 0.7 * windows});
}

/** One draw call for all that look alike in each neighbourhood, which is culled as a whole. */
function instanced(meshes: THREE.Mesh[]): THREE.InstancedMesh[] {
    const neighbourhoodMetres = 256;
    const groups = new Map<string, THREE.Mesh[]>();
    for (const mesh of meshes) {
        const {x, z} = mesh.getWorldPosition(new THREE.Vector3()).divideScalar(neighbourhoodMetres).floor();
        const key = `${mesh.geometry.id} ${x} ${z}`;
        groups.get(key)?.push(mesh) ?? groups.set(key, [ mesh ]);
    }
    return [...groups.values() ].map(group => {
        const batch = new THREE.InstancedMesh(group[0].geometry, group[0].material, group.length);
        group.forEach((mesh, index) => batch.setMatrixAt(index, mesh.matrixWorld));
        return batch;
    });
}

export async function loadScenery(track: Track): Promise<Scenery> {
    const {scene} = await new GLTFLoader().parseAsync(await inflate(track.model), "");
    const materials = new Map<THREE.Material, THREE.Material>();
    for (const mesh of meshesIn(scene)) {
        const source = mesh.material as THREE.MeshStandardMaterial;
        mesh.material = materials.get(source) ?? plainMaterial(source, track.sky.windows);
        materials.set(source, mesh.material);
    }
    // An object may have one of these names too, so the loader may have numbered it.
    const listed = (name: string): THREE.Object3D[] =>
        [...scene.children[0].children.find(group => group.userData.name === name)?.children ?? []];
    const [objects, loose, beams] = [ "Objects", "Loose", "Beams" ].map(listed);
    const lamps = listed("Lights").map(({userData}): Lamp => ({
        position : new THREE.Vector3(...userData.position as Triple),
        colour : new THREE.Color(...userData.colour as Triple).multiplyScalar(1 / 255),
        range : userData.range as number,
    }));
    const pulses = beams.flatMap(beam => (meshesIn(beam)[0].material as THREE.MeshBasicMaterial).map ?? []);
    pulses.forEach(texture => texture.wrapS = THREE.RepeatWrapping);

    const root = new THREE.Group();
    [instanced(listed("Scenery").flatMap(meshesIn)), objects, loose, beams].flat().forEach(node => root.add(node));
    root.scale.setScalar(unitsPerMetre);
    meshesIn(root).forEach(mesh => mesh.castShadow = mesh.receiveShadow = !(mesh.material as THREE.Material).transparent);
    return {root, objects, loose, lamps, pulses};
}
