// The page of `meander view`. One unit of the map is a cell, which is 2^zoom pixels wide.
/* global L */

/**
 * @typedef {object} State
 * @property {number} width
 * @property {number} height
 * @property {[number, number]} entrance
 * @property {[number, number]} exit
 * @property {'solving' | 'branching' | 'done' | 'failed'} stage
 * @property {number} steps
 * @property {number} branches
 */

const NEAREST_ZOOM = 6, CLOSE_ZOOM = 4, LAST_WALLS_ZOOM = 2, LAST_READING_ZOOM = -2;
const FARTHEST_ZOOM = -33, MARGIN_PX = 32, FIRST_POLL_MS = 100, LAST_POLL_MS = 3000;

/** @param {string} id */
const element = id => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {number} number */
const spelled = number => number.toLocaleString('en');
/** @param {number} number @param {number} least @param {number} most */
const clamp = (number, least, most) => Math.min(Math.max(number, least), most);

const solutionBox = /** @type {HTMLInputElement} */ (element('solution'));
let revision = 0;

/** @returns {Promise<State>} */
const fetchState = async () => (await fetch('state.json')).json();

function reportSilence() {
  element('problem').textContent = 'The server does not answer: is meander view still running?';
}

/**
 * An image keeps its old picture until the new one has come.
 * @param {HTMLImageElement} tile
 */
function load(tile) {
  const layer = solutionBox.checked ? 'solved' : 'plain';
  tile.src = `tiles/${layer}/${tile.dataset.place}.png?${revision}`;
}

/** @param {boolean} all Otherwise those that are still on their way are left to arrive. */
function reloadTiles(all) {
  revision++;
  for (const tile of element('map').querySelectorAll('img'))
    if (all || tile.complete)
      load(tile);
}

/** @param {string} address Of a message that says what went wrong. */
async function explain(address) {
  const response = await fetch(address);
  if (response.headers.get('Content-Type') !== 'image/png')
    element('problem').textContent = await response.text();
}

/** @param {L.Map} map @param {State} maze */
function addTiles(map, maze) {
  const layer = L.gridLayer({
    bounds: [[-1, -1], [maze.height + 1, maze.width + 1]],
    minZoom: FARTHEST_ZOOM,
    updateWhenZooming: false,
  });
  layer.createTile = ({x, y, z}, done) => {
    const tile = new Image();
    tile.alt = '';
    tile.dataset.place = `${z}/${x + 1}/${y + 1}`;
    tile.addEventListener('load', () => done(null, tile), {once: true});
    tile.addEventListener('error', () => explain(tile.src).catch(reportSilence));
    load(tile);
    return tile;
  };
  layer.addTo(map);
}

/** @param {L.Map} map @param {number[]} cell @param {number} zoom */
function goTo(map, [x, y], zoom) {
  map.setView([y + 0.5, x + 0.5], zoom, {animate: false});
}

/** @param {L.Map} map @param {State} maze */
function fittingZoom(map, maze) {
  const {x, y} = map.getSize();
  const cellPx = Math.min((x - MARGIN_PX) / maze.width, (y - MARGIN_PX) / maze.height);
  return cellPx > 0 ? clamp(Math.floor(Math.log2(cellPx)), FARTHEST_ZOOM, NEAREST_ZOOM) : 0;
}

/** @param {L.Map} map @param {State} maze */
function showWhole(map, maze) {
  goTo(map, [(maze.width - 1) / 2, (maze.height - 1) / 2], fittingZoom(map, maze));
}

/** @param {L.Map} map @param {State} maze */
function followFragment(map, maze) {
  const parts = /^#(\d+),(\d+),(-?\d+)(,plain)?$/.exec(location.hash);
  if (!parts)
    return showWhole(map, maze);
  solutionBox.checked = !parts[4];
  reloadTiles(true);
  goTo(map, [Math.min(+parts[1], maze.width - 1), Math.min(+parts[2], maze.height - 1)], +parts[3]);
}

/** @param {L.LatLng} place @param {State} maze */
function cellAt({lat, lng}, maze) {
  return `${clamp(Math.floor(lng), 0, maze.width - 1)},${clamp(Math.floor(lat), 0, maze.height - 1)}`;
}

/** @param {L.Map} map @param {State} maze */
function showPlace(map, maze) {
  const cell = cellAt(map.getCenter(), maze), zoom = map.getZoom();
  const fragment = `#${cell},${zoom}${solutionBox.checked ? '' : ',plain'}`;
  history.replaceState(null, '', fragment);
  element('link').setAttribute('href', fragment);
  element('cell').textContent = `Centre ${cell}`;
  const scale = zoom >= 0 ? `${2 ** zoom} px a cell` : `${spelled(2 ** -zoom)} cells a pixel`;
  const lines = zoom >= LAST_READING_ZOOM ? 'the larger passages' : 'the main branches';
  element('scale').textContent =
    zoom >= LAST_WALLS_ZOOM ? scale : `${scale}. Grey lines are ${lines}; zoom in for walls.`;
}

/** @param {L.Map} map @param {State} maze @param {'entrance' | 'exit'} end */
function addEnd(map, maze, end) {
  const [x, y] = maze[end], isLeft = 2 * x + 1 < maze.width + Number(end === 'entrance');
  L.tooltip({permanent: true, direction: isLeft ? 'left' : 'right'})
    .setLatLng([y + 0.5, isLeft ? x - 0.5 : x + 1.5]).setContent(end).addTo(map);
  element(end).onclick = () => goTo(map, maze[end], CLOSE_ZOOM);
}

/** @param {State} state */
function showStage({stage, steps}) {
  element('status').textContent = {
    solving: `Finding the solution… ${spelled(steps)} steps so far`,
    branching: `Solution: ${spelled(steps)} steps. Tracing branches…`,
    done: `Solution: ${spelled(steps)} steps`,
    failed: 'The solution or the branches are incomplete',
  }[stage];
}

/**
 * Redraws whatever the survey's progress changes, until it ends.
 * @param {L.Map} map
 * @param {State} state
 */
async function watchSurvey(map, state) {
  let pause = FIRST_POLL_MS;
  for (showStage(state); state.stage === 'solving' || state.stage === 'branching'; showStage(state)) {
    await new Promise(resolve => setTimeout(resolve, pause));
    pause = Math.min(2 * pause, LAST_POLL_MS);
    const old = state, zoom = map.getZoom();
    state = await fetchState();
    if (state.stage !== old.stage)
      reloadTiles(true);
    else if (state.steps !== old.steps ||
             (state.branches !== old.branches && zoom < LAST_READING_ZOOM))
      reloadTiles(false);
  }
  if (state.stage === 'failed')
    await explain('failure.txt');
}

/** @param {State} maze */
function start(maze) {
  element('size').textContent = `${spelled(maze.width)} × ${spelled(maze.height)}`;
  document.title = `${maze.width}x${maze.height} - meander`;
  showStage(maze);
  const map = L.map('map', {
    crs: {...L.CRS.Simple, transformation: L.transformation(1, 0, 1, 0)},
    maxZoom: NEAREST_ZOOM,
    attributionControl: false,
    fadeAnimation: false,
  });
  map.setMinZoom(Math.max(fittingZoom(map, maze) - 1, FARTHEST_ZOOM));
  map.on('moveend', () => showPlace(map, maze));
  map.on('mousemove', ({latlng}) => element('cell').textContent = `Cell ${cellAt(latlng, maze)}`);
  followFragment(map, maze);
  addTiles(map, maze);
  addEnd(map, maze, 'entrance');
  addEnd(map, maze, 'exit');
  window.onhashchange = () => followFragment(map, maze);
  element('whole').onclick = () => showWhole(map, maze);
  solutionBox.onchange = () => {
    reloadTiles(true);
    showPlace(map, maze);
  };
  return watchSurvey(map, maze);
}

fetchState().then(start).catch(reportSilence);
