package dev.bobbin.shell;

/** Each command's synopsis and, on the lines after it, what it does. */
final class Usage {
    static final String LIST = "pool:list [--json]\n   every pool with its status, and the bundles that wait for one";
    static final String SHOW =
            "pool:show NAME [--json]\n   all that is known of a pool: alerts, load, running tasks, consumers, parts";
    static final String CONFIG = "pool:config NAME [--json]\n   the settings in force, as sorted key=value lines";
    static final String PARTS =
            "pool:parts [--json]\n   the queues, policies, factories and context propagators on offer";
    static final String SET =
            "pool:set NAME KEY=VALUE... [--json]\n   change a pool and its file; KEY= returns a setting to its default";
    static final String CREATE = "pool:create NAME [KEY=VALUE...] [--json]\n   make a pool";
    static final String DELETE =
            "pool:delete NAME [--json]\n   remove a pool and its file; accepted tasks get stopTimeout to finish";
    static final String STUCK =
            "pool:stuck [NAME] [--json]\n   tasks running for longer than stuckAfter, with bundle and stack, and starved pools";
    static final String ADVISE = "pool:advise [NAME] [--json]\n   what the measurements suggest changing";
    static final String TOP =
            "pool:top [FRAMES] [--json]\n   the busiest pools, once a second: until Enter on a terminal, otherwise once, or FRAMES times";

    private Usage() {}
}
