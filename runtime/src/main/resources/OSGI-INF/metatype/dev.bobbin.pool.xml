<?xml version="1.0" encoding="UTF-8"?>
<!-- Every key is optional text without a default value: a form that stored the defaults would override the preset. -->
<metatype:MetaData xmlns:metatype="http://www.osgi.org/xmlns/metatype/v1.2.0">
  <OCD id="dev.bobbin.pool" name="Bobbin pool" description="A thread pool. Changes apply while it runs.">
    <AD id="name" name="Name" type="String" required="false"
        description="Published as pool.name. Default: from the file name or the PID."/>
    <AD id="preset" name="Preset" type="String" required="false"
        description="fixed, single, cached, scheduled, cpu or io. Other keys override it."/>
    <AD id="waitRatio" name="Wait ratio" type="String" required="false"
        description="For the io preset: a task's waiting time divided by its computing time."/>
    <AD id="core" name="Core threads" type="String" required="false"
        description="Threads that are kept. Default: the number of processors."/>
    <AD id="max" name="Maximum threads" type="String" required="false"
        description="A number, or unbounded. Default: core."/>
    <AD id="keepAlive" name="Keep-alive" type="String" required="false"
        description="How long a surplus thread idles, with a unit, such as 500ms. Default: 60s."/>
    <AD id="coreTimeout" name="Core time-out" type="String" required="false"
        description="true lets idle core threads leave too. Default: false."/>
    <AD id="prestart" name="Prestart" type="String" required="false"
        description="true starts the core threads before there is work. Default: false."/>
    <AD id="growth" name="Growth" type="String" required="false"
        description="queue-first, or eager to grow to max before queueing. Default: queue-first."/>
    <AD id="sizing" name="Sizing" type="String" required="false"
        description="fixed, or adaptive to move between core and max by measurement. Default: fixed."/>
    <AD id="queue" name="Queue" type="String" required="false"
        description="linked, array, priority, synchronous, fair, stealing, or a plug-in's name. Default: linked."/>
    <AD id="queue.capacity" name="Queue capacity" type="String" required="false"
        description="A number, or unbounded. Default: 4096."/>
    <AD id="queue.aging" name="Queue aging" type="String" required="false"
        description="For the priority queue: the wait that raises a task by one level."/>
    <AD id="policy" name="Rejection policy" type="String" required="false"
        description="abort, caller-runs, discard, discard-oldest, block, or a plug-in's name. Default: abort."/>
    <AD id="policy.timeout" name="Policy time-out" type="String" required="false"
        description="For the block policy: how long a caller waits for room. Default: 30s."/>
    <AD id="factory" name="Thread factory" type="String" required="false"
        description="platform, virtual (Java 21 and later), or a plug-in's name. Default: platform."/>
    <AD id="factory.prefix" name="Thread name prefix" type="String" required="false"
        description="Default: the pool's name."/>
    <AD id="factory.daemon" name="Daemon threads" type="String" required="false"
        description="true lets the JVM exit while they run. Default: false."/>
    <AD id="factory.priority" name="Thread priority" type="String" required="false"
        description="From 1 to 10."/>
    <AD id="factory.stackSize" name="Stack size" type="String" required="false"
        description="In bytes. Default: the JVM's."/>
    <AD id="context" name="Context propagators" type="String" required="false"
        description="Their names, separated by commas. Default: none, or opentelemetry under its Java agent."/>
    <AD id="owner.maxThreads" name="Threads for one owner" type="String" required="false"
        description="How many of one owner's tasks may run at once: a number, or a percentage of max. Default: unbounded."/>
    <AD id="owner.maxQueued" name="Waiting tasks of one owner" type="String" required="false"
        description="How many of one owner's tasks may wait: a number, or a percentage of the queue's capacity. Default: unbounded."/>
    <AD id="timing" name="Timing" type="String" required="false"
        description="sampled, or all for exact wait and run times. Default: sampled."/>
    <AD id="stopTimeout" name="Stop time-out" type="String" required="false"
        description="How long a removed pool, or a stopped consumer's tasks, may drain. Default: 30s."/>
    <AD id="queueTimeout" name="Queue time-out" type="String" required="false"
        description="Drops a task that has waited this long. Default: none."/>
    <AD id="runTimeout" name="Run time-out" type="String" required="false"
        description="Interrupts a task that has run this long. Default: none."/>
    <AD id="stuckAfter" name="Stuck after" type="String" required="false"
        description="Reports a task that has run this long. Default: 60s."/>
  </OCD>
  <Designate factoryPid="dev.bobbin.pool">
    <Object ocdref="dev.bobbin.pool"/>
  </Designate>
</metatype:MetaData>
