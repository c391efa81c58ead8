// Numbers for people to read.
const UNBOUNDED = 2 ** 31 - 1;
const SHORT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const UNITS = [[3600, 'h'], [60, 'min'], [1, 's'], [1e-3, 'ms'], [1e-6, 'µs'], [1e-9, 'ns']];

export const count = (number) => number.toLocaleString('en');

export const short = (number) => SHORT.format(number);

export const isBounded = (number) => number !== UNBOUNDED && number !== 'unbounded';

export const limit = (number) => (isBounded(number) ? count(Number(number)) : '∞');

export function duration(seconds) {
  if (seconds === 0) return '0';
  const [size, unit] = UNITS.find(([least]) => seconds >= least) ?? UNITS.at(-1);
  return `${Number((seconds / size).toPrecision(3))} ${unit}`;
}

export const clock = (time) => new Date(time).toLocaleTimeString('en-GB');

export const rejected = (stats) => Object.values(stats.rejections).reduce((sum, tasks) => sum + tasks, 0);

export const ownerName = (owner) => owner || 'no owner';

/** One of a timing's figures; a dash if no task was timed. */
export const timed = (timing, field) => (timing.samples > 0 ? duration(timing[field]) : '–');

/** The name of a configuration's file, or else its PID. */
export const source = ({ file, pid }) => (file ? decodeURIComponent(file.split('/').at(-1)) : `the configuration ${pid}`);
