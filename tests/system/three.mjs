// Plays an export in three.js, or a VRM animation on an avatar in three-vrm, and prints where each joint goes.
// Usage: node three.mjs FILE [AVATAR]. It runs from the folder that has the packages.

import { readFileSync } from "node:fs";
import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import { createVRMAnimationClip, VRMAnimationLoaderPlugin } from "@pixiv/three-vrm-animation";
import { AnimationMixer, Texture, Vector3 } from "three";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";

const FPS = 25;

function load(file) {
  const loader = new GLTFLoader()
    .register(() => ({ name: "no images", loadTexture: async () => new Texture() }))
    .register((parser) => new VRMLoaderPlugin(parser))
    .register((parser) => new VRMAnimationLoaderPlugin(parser));
  return loader.parseAsync(new Uint8Array(readFileSync(file)).buffer, "");
}

const [played, avatar] = await Promise.all(process.argv.slice(2).map(load));
const vrm = avatar?.userData.vrm;
const clip = vrm ? createVRMAnimationClip(played.userData.vrmAnimations[0], vrm) : played.animations.at(-1);
const { scene } = avatar ?? played;
const mixer = new AnimationMixer(scene);
mixer.clipAction(clip).play();
const frames = [];
for (let frame = 0; frame / FPS < clip.duration - 1e-6; frame++) {
  mixer.setTime(frame / FPS);
  vrm?.humanoid.update();
  const places = {};
  scene.traverse((node) => {
    places[node.userData.name ?? node.name] = node.getWorldPosition(new Vector3()).toArray();
  });
  frames.push(places);
}
console.log(JSON.stringify(frames));
