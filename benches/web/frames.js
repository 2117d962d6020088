// Times the same moments of one clip in the page's engine and in three.js. It runs in the browser.

import * as THREE from "three";
import init, { Engine, Screen } from "/site/engine/fingerspell.js";
import loadExports, { exportData } from "/site/exports/fingerspell.js";
import { GLTFLoader } from "/three/examples/jsm/loaders/GLTFLoader.js";

const TEXT = "hello";
const STEP = 1 / 12;

function start(quality) {
  return new Engine(`?text=${TEXT}&quality=${quality}`, false, JSON.stringify({ isDark: false, reducesMotion: false }));
}

/** Reading a pixel back waits until the frame is really drawn. */
function finish(gl, [width, height] = [1, 1]) {
  const pixels = new Uint8Array(4 * width * height);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return new Uint32Array(pixels.buffer);
}

/** The share of the frame that is not the background. */
function coverage(gl, size) {
  const pixels = finish(gl, size);
  return pixels.filter((pixel) => pixel !== pixels.at(-1)).length / pixels.length;
}

function countTriangles(gl, draw) {
  let indices = 0;
  for (const call of ["drawElements", "drawElementsInstanced"]) {
    gl[call] = (...args) => {
      indices += args[1];
      WebGL2RenderingContext.prototype[call].apply(gl, args);
    };
  }
  draw();
  delete gl.drawElements;
  delete gl.drawElementsInstanced;
  return indices / 3;
}

/** Each frame does what the page's own does, but for the caption's elements. */
function ours(name, quality, size) {
  const canvas = document.createElement("canvas");
  const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
  const engine = start(quality);
  const screen = new Screen(canvas, engine);
  const rewind = () => {
    // The same engine, so that its routes are planned only once.
    engine.send(JSON.stringify({ seek: 1 }));
    engine.send(JSON.stringify("replay"));
  };
  const draw = () => {
    screen.draw(engine.frame(...size, false));
    JSON.parse(engine.overlay(...size));
  };
  return { name, gl, rewind, advance: (time) => engine.advance(time), draw };
}

async function theirs(name, quality, antialias, size, moment, wanted) {
  await loadExports();
  const bytes = exportData(JSON.stringify({ text: TEXT, quality }), "glb");
  const file = await new GLTFLoader().parseAsync(bytes.buffer, "");
  const renderer = new THREE.WebGLRenderer({ antialias });
  renderer.setSize(...size);
  renderer.setClearColor(0xeeeff1);
  const sun = new THREE.DirectionalLight(0xffffff, 2);
  sun.position.set(-0.4, 0.5, 0.8);
  const scene = new THREE.Scene().add(file.scene, sun, new THREE.HemisphereLight(0xffffff, 0x444444));
  scene.traverse((node) => Object.assign(node, { frustumCulled: false }));
  const mixer = new THREE.AnimationMixer(file.scene);
  mixer.clipAction(file.animations[0]).play();
  const camera = new THREE.PerspectiveCamera(20, size[0] / size[1], 0.3, 2);
  const player = {
    name,
    gl: renderer.getContext(),
    rewind: () => mixer.setTime(0),
    advance: (time) => mixer.setTime(time),
    draw: () => renderer.render(scene, camera),
  };
  // The hand must cover as many pixels as it does in the page.
  player.advance(moment);
  file.scene.getObjectByName("middle_mcp").getWorldPosition(camera.position).z += 0.95;
  for (let tries = 0; tries < 6; tries++) {
    player.draw();
    camera.zoom *= Math.sqrt(wanted / coverage(player.gl, size));
    camera.updateProjectionMatrix();
  }
  return player;
}

/** Plays the clip, and calls `frame` for the moments in `moving`. */
function play(player, moments, moving, frame) {
  player.rewind();
  for (const time of moments) {
    if (!moving.includes(time)) player.advance(time);
    else frame(time);
  }
}

/** The first result is the page as it comes. Holds are left out, since the page draws nothing in them. */
export async function race(size, rounds) {
  await init();
  const page = ours("The page", "auto", size);
  const [moments, moving] = [[], []];
  page.rewind();
  for (let time = 0, stillFor = 0; stillFor !== undefined; time += STEP) {
    stillFor = page.advance(time);
    moments.push(time);
    if (stillFor === 0) moving.push(time);
  }
  const moment = moving[moving.length >> 1];
  const survey = (player) => {
    let found;
    play(player, moments, [moment], (time) => {
      player.advance(time);
      found = { triangles: countTriangles(player.gl, player.draw), coverage: coverage(player.gl, size) };
    });
    return { name: player.name, times: [], ...found };
  };
  const first = survey(page);
  const players = [
    page,
    ours("The page with quality=medium", "medium", size),
    ours("The page with quality=high", "high", size),
    await theirs("three.js, anti-aliased", "auto", true, size, moment, first.coverage),
    await theirs("three.js, not anti-aliased", "auto", false, size, moment, first.coverage),
    await theirs("three.js, a --quality low file, not anti-aliased", "low", false, size, moment, first.coverage),
  ];
  const results = [first, ...players.slice(1).map(survey)];
  for (let round = 0; round < rounds; round++) {
    for (const [index, player] of players.entries()) {
      let total = 0;
      play(player, moments, moving, (time) => {
        const start = performance.now();
        player.advance(time);
        player.draw();
        finish(player.gl);
        total += performance.now() - start;
      });
      results[index].times.push(total / moving.length);
      await new Promise((resume) => setTimeout(resume));
    }
  }
  return results;
}
