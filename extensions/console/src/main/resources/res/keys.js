// The settings, in groups, each with what it means and the words that it takes.
const FLAG = ['true', 'false'];

/** Parts whose own keys, such as queue.aging, are shown only along with a part that reads them. */
const PARTS = ['queue', 'policy', 'factory', 'context'];

const GROUPS = {
  Pool: {
    name: ['What consumers ask for. Default: from the name of its file.'],
    preset: ['A set of other defaults.', ['fixed', 'single', 'cached', 'scheduled', 'cpu', 'io']],
    waitRatio: ["For preset=io: a task's waiting time divided by its computing time."],
  },
  Threads: {
    core: ['Threads that are kept, and started before anything is queued.'],
    max: ['The most threads, or unbounded. Left empty, it follows core.'],
    growth: ['queue-first passes core only when the queue is full; eager, before queueing.', ['queue-first', 'eager']],
    sizing: ['adaptive moves the count between core and max by measurement.', ['fixed', 'adaptive']],
    keepAlive: ['How long a thread above core idles before it leaves, such as 30s.'],
    coreTimeout: ['Whether idle core threads leave too.', FLAG],
    prestart: ['Whether the core threads start before there is work.', FLAG],
  },
  Queue: {
    queue: ['Where tasks wait, and in what order.'],
    'queue.capacity': ['How many tasks may wait, or unbounded.'],
    'queue.aging': ['The wait that raises a task by one level of priority.'],
    policy: ['What becomes of a task for which there is no thread and no room.'],
    'policy.timeout': ['How long a submitter waits for room.'],
  },
  Owners: {
    'owner.maxThreads': ['The threads that any one owner may hold: a number, or a share such as 50%. Default: no limit.'],
    'owner.maxQueued': ['The tasks that any one owner may have waiting. Default: no limit.'],
  },
  'Time limits': {
    queueTimeout: ['Cancels a future that has waited this long.'],
    runTimeout: ['Interrupts a task that has run this long.'],
    stuckAfter: ['Reports a task that has run this long as stuck.'],
    stopTimeout: ['How long the pool drains, once removed, before it is interrupted.'],
  },
  Workers: {
    factory: ['What makes the threads. virtual needs Java 21.'],
    'factory.prefix': ["What their names start with. Default: the pool's name."],
    'factory.daemon': ['Whether the JVM may exit while they run.', FLAG],
    'factory.priority': ['Their priority, from 1 to 10.'],
    'factory.stackSize': ["Each one's stack, such as 512k."],
    context: ["What carries a submitter's context to its task: names, with commas between."],
    timing: ['all times every task; sampled costs less at high rates.', ['sampled', 'all']],
  },
};

const KNOWN = new Map(Object.entries(GROUPS).flatMap(([group, keys]) =>
  Object.entries(keys).map(([key, [meaning, choices]]) => [key, { group, meaning, choices }])));

const isOptional = (key) =>
  key === 'waitRatio' || (key !== 'queue.capacity' && PARTS.some((part) => key.startsWith(`${part}.`)));

function describeUnknown(key) {
  const prefix = key.split('.')[0];
  if (prefix === 'owner') return { group: 'Owners', meaning: 'The limit for this one owner, in place of the general one.' };
  if (PARTS.includes(prefix)) return { group: KNOWN.get(prefix).group, meaning: `A setting of the chosen ${prefix}.` };
  return { group: 'Other', meaning: 'Not a key of a pool. Empty it to remove it.' };
}

/**
 * The form's fields, as [group, [{key, meaning, choices}]]: the usual keys, the `present` ones, and those that the
 * chosen parts read. `valueOf` gives a key's value, and `parts` are those on offer.
 */
export function groupedFields(present, valueOf, parts) {
  const offered = (key) => parts.filter(({ kind }) => kind.toLowerCase() === key);
  const keysOfChosen = (part) => offered(part).filter(({ name }) => name === valueOf(part))
    .flatMap(({ keys }) => keys.map((key) => `${part}.${key}`));
  const shown = new Set([
    ...present,
    ...['queue', 'policy', 'factory'].flatMap(keysOfChosen),
    ...(valueOf('preset') === 'io' ? ['waitRatio'] : []),
  ]);
  const fields = [...new Set([...KNOWN.keys(), ...[...shown].sort()])]
    .filter((key) => shown.has(key) || !isOptional(key))
    .map((key) => ({ key, ...(KNOWN.get(key) ?? describeUnknown(key)) }))
    .map((field) => (PARTS.includes(field.key) ? { ...field, choices: offered(field.key).map(({ name }) => name) } : field));
  return [...Object.keys(GROUPS), 'Other']
    .map((group) => [group, fields.filter((field) => field.group === group)])
    .filter(([, members]) => members.length > 0);
}
