// Plays a .html maze with the events of a user, and leaves the outcome on the body.
/* global how */

// Headless Chromium shows frames at its own pace, so the test draws them and keeps the time.
let now = 0;
const frames = [];
performance.now = () => now;
window.requestAnimationFrame = (draw) => frames.push(draw);
function showFrames() {
  for (const draw of frames.splice(0)) draw();
}

let cells, solution, board;

function redPixels() {
  const {data} = board.getContext("2d").getImageData(0, 0, board.width, board.height);
  return data.filter((red, i) => i % 4 === 0 && red > 200 && data[i + 1] < 100).length;
}

function press(key) {
  dispatchEvent(new KeyboardEvent("keydown", {key}));
}

function point([x, y]) {
  const [left, top, size] = board.dataset.camera.split(" ").map(Number);
  const box = board.getBoundingClientRect();
  const clientX = box.left + left + (x + 0.5) * size, clientY = box.top + top + (y + 0.5) * size;
  if (document.elementFromPoint(clientX, clientY) === board)
    board.dispatchEvent(new PointerEvent(how === "mouse" ? "pointermove" : "pointerdown",
                                         {clientX, clientY, buttons: 1, pointerType: how}));
}

function step([x, y], to) {
  if (cells[y][x] > 15) return; // the move before has gone on over the crossing
  if (how === "keys")
    press(to[0] > x ? "ArrowRight" : to[0] < x ? "a" : to[1] > y ? "S" : "ArrowUp");
  else
    point(cells[to[1]][to[0]] > 15 ? [2 * to[0] - x, 2 * to[1] - y] : to);
}

function play() {
  ({cells, solution} = JSON.parse(document.getElementById("maze").textContent));
  board = document.getElementById("board");
  if (how === "cheat") {
    for (const key of ["ArrowUp", "ArrowLeft", "x"]) press(key);
    point(solution[solution.length - 1]);
    return;
  }
  for (let i = 1; i < solution.length; i++) step(solution[i - 1], solution[i]);
  showFrames();
  const before = redPixels();
  now += 10000;
  showFrames();
  document.body.dataset.revealed = redPixels() > 1.5 * before;
  document.body.dataset.report = document.getElementById("status").textContent;
}

addEventListener("load", play);
