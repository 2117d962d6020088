// Stands in for the page's scripts, to time what the browser takes by itself.

document.addEventListener("DOMContentLoaded", () => {
  const gl = document.querySelector("#hand canvas").getContext("webgl2");
  requestAnimationFrame(() => {
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.getError();
    Object.assign(document.getElementById("caption"), { hidden: false, innerHTML: '<span class="lit">f</span>' });
  });
});
