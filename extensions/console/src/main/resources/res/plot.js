// Line plots of a pool's samples, in SVG.
import { fill, html, svg } from './dom.js';
import { clock } from './format.js';

const HEIGHT = 140;
const MARGIN = { top: 16, right: 6, bottom: 18, left: 46 };
const LEAST_SPAN_MS = 30_000;

/** The least of 1, 2, 4, 6 and 8 times a power of ten that is no less than the value. */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return [1, 2, 4, 6, 8, 10].map((step) => step * power).find((top) => top >= value);
}

/** The stretches of [x, y] points between the samples that have no value. */
function stretches(samples, field, x, y) {
  const found = [[]];
  for (const sample of samples) {
    if (sample[field] === null) found.push([]);
    else found.at(-1).push([x(sample.time), y(sample[field])]);
  }
  return found.filter((stretch) => stretch.length > 0);
}

function curve(samples, { field, tone }, x, y) {
  return stretches(samples, field, x, y).flatMap((points) => {
    // Repeating the first point draws a lone one as a dot.
    const line = `M${[points[0], ...points].map(([px, py]) => `${px.toFixed(1)},${py.toFixed(1)}`).join('L')}`;
    return [
      svg('path', { class: `area ${tone}`, d: `${line}V${y(0)}H${points[0][0]}Z` }),
      svg('path', { class: `line ${tone}`, d: line }),
    ];
  });
}

const peak = (samples, series) => Math.max(0, ...samples.flatMap((sample) => series.map(({ field }) => sample[field])));

/** A small plot of one field, with no axes. */
export function sparkline(samples, series) {
  const top = peak(samples, [series]) || 1;
  const end = samples.at(-1)?.time;
  const x = (time) => 110 - ((end - time) / 60_000) * 110;
  return svg('svg', { class: 'spark', width: 112, height: 26, 'aria-hidden': true },
    curve(samples, series, x, (value) => 24 - (value / top) * 22));
}

/**
 * A plot of some series, each {field, label, tone}. Its legend gives the newest values, or those under the pointer.
 * `leastTop` keeps the axis from magnifying noise.
 */
export function plot(title, series, format, leastTop) {
  const legend = html('div', { class: 'legend' }, 'Measuring…');
  const canvas = svg('svg', { height: HEIGHT, role: 'img', 'aria-label': title });
  const element = html('section', { class: 'card plot' }, html('h3', {}, title), legend, canvas);
  let shown = { samples: [], swaps: [] };
  let pointer = null;

  function draw() {
    const { samples, swaps } = shown;
    if (samples.length === 0) return;
    const right = canvas.clientWidth - MARGIN.right;
    const bottom = HEIGHT - MARGIN.bottom;
    const end = samples.at(-1).time;
    const start = Math.min(samples[0].time, end - LEAST_SPAN_MS);
    const top = roundUp(Math.max(leastTop, peak(samples, series)));
    const x = (time) => MARGIN.left + ((time - start) / (end - start)) * (right - MARGIN.left);
    const y = (value) => bottom - (value / top) * (bottom - MARGIN.top);
    const upright = (kind, time) => svg('line', { class: kind, x1: x(time), x2: x(time), y1: 10, y2: bottom });
    const distance = (sample) => Math.abs(x(sample.time) - (pointer ?? right));
    const read = samples.reduce((best, sample) => (distance(sample) < distance(best) ? sample : best));

    fill(canvas,
      [0, top / 2, top].flatMap((value) => [
        svg('line', { class: 'grid', x1: MARGIN.left, x2: right, y1: y(value), y2: y(value) }),
        svg('text', { x: MARGIN.left - 6, y: y(value) + 4, 'text-anchor': 'end' }, format(value)),
      ]),
      svg('text', { x: MARGIN.left, y: HEIGHT - 3 }, clock(start)),
      svg('text', { x: right, y: HEIGHT - 3, 'text-anchor': 'end' }, clock(read.time)),
      series.flatMap((one) => curve(samples, one, x, y)),
      swaps.filter(({ time }) => time >= start && time <= end).map(({ time, message }) =>
        svg('g', { class: 'swap' },
          svg('title', {}, `${clock(time)} ${message}`),
          upright('', time),
          svg('path', { d: `M${x(time) - 5},2h10l-5,9z` }))),
      pointer !== null && upright('cursor', read.time));
    fill(legend, series.map(({ field, label, tone }) =>
      html('span', { class: tone }, `${label} `, html('b', {}, read[field] === null ? '–' : format(read[field])))));
  }

  function point(at) {
    pointer = at;
    draw();
  }

  canvas.addEventListener('pointermove', (event) => point(event.clientX - canvas.getBoundingClientRect().left));
  canvas.addEventListener('pointerleave', () => point(null));
  return {
    element,
    update(samples, swaps) {
      shown = { samples, swaps };
      draw();
    },
  };
}
