<?xml version="1.0" encoding="UTF-8"?>
<features xmlns="http://karaf.apache.org/xmlns/features/v1.6.0" name="bobbin-${project.version}">
  <feature name="bobbin" version="${project.version}" description="Thread pools with the stock queues, policies and thread factories">
    <feature>scr</feature>
    <bundle>mvn:dev.bobbin/bobbin-api/${project.version}</bundle>
    <bundle>mvn:dev.bobbin/bobbin-impl-executor/${project.version}</bundle>
    <bundle>mvn:dev.bobbin/bobbin-queue-array/${project.version}</bundle>
    <bundle>mvn:dev.bobbin/bobbin-queue-linked/${project.version}</bundle>
    <bundle>mvn:dev.bobbin/bobbin-queue-priority/${project.version}</bundle>
    <bundle>mvn:dev.bobbin/bobbin-queue-synchronous/${project.version}</bundle>
    <bundle>mvn:dev.bobbin/bobbin-queue-fair/${project.version}</bundle>
    <bundle>mvn:dev.bobbin/bobbin-queue-stealing/${project.version}</bundle>
    <bundle>mvn:dev.bobbin/bobbin-policies/${project.version}</bundle>
    <bundle>mvn:dev.bobbin/bobbin-factories/${project.version}</bundle>
    <bundle>mvn:dev.bobbin/bobbin-runtime/${project.version}</bundle>
    <bundle>mvn:dev.bobbin/bobbin-admin/${project.version}</bundle>
  </feature>

  <feature name="bobbin-shell" version="${project.version}" description="The pool: commands">
    <feature version="${project.version}">bobbin</feature>
    <!-- Karaf lets every role run a command that has no ACL. Here any command that is not listed is for admins. -->
    <config name="org.apache.karaf.command.acl.pool">
      * = admin
      advise = viewer, manager, admin
      config = viewer, manager, admin
      help = viewer, manager, admin
      list = viewer, manager, admin
      parts = viewer, manager, admin
      show = viewer, manager, admin
      stack = viewer, manager, admin
      stuck = viewer, manager, admin
      top = viewer, manager, admin
    </config>
    <bundle>mvn:dev.bobbin/bobbin-shell/${project.version}</bundle>
  </feature>

  <feature name="bobbin-jmx" version="${project.version}" description="An MBean for each pool">
    <feature version="${project.version}">bobbin</feature>
    <config name="jmx.acl.dev.bobbin">
      * = admin
      get* = viewer, manager, admin
      is* = viewer, manager, admin
      stack = viewer, manager, admin
    </config>
    <bundle>mvn:dev.bobbin/bobbin-jmx/${project.version}</bundle>
  </feature>
</features>
