<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>folder</id>
  <formats>
    <format>dir</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>

  <files>
    <file>
      <source>src/main/dist/bin/bobbin</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>src/main/dist/bin/bobbin.bat</source>
      <outputDirectory>bin</outputDirectory>
      <lineEnding>crlf</lineEnding>
    </file>
    <file>
      <source>../LICENSE</source>
    </file>
    <file>
      <source>${project.build.directory}/${project.build.finalName}.jar</source>
      <outputDirectory>lib</outputDirectory>
      <destName>bobbin-launcher.jar</destName>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>src/main/dist/monitoring</directory>
      <outputDirectory>monitoring</outputDirectory>
    </fileSet>
    <!-- An empty deploy/, which a read-only install could not make for itself. -->
    <fileSet>
      <directory>src/main/dist</directory>
      <outputDirectory>deploy</outputDirectory>
      <excludes>
        <exclude>*/**</exclude>
      </excludes>
    </fileSet>
  </fileSets>

  <!-- A set whose outputDirectory is optional/NAME is started only when an option asks for NAME. -->
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <includes>
        <include>org.apache.felix:org.apache.felix.framework</include>
      </includes>
    </dependencySet>
    <dependencySet>
      <outputDirectory>bundles</outputDirectory>
      <includes>
        <include>dev.bobbin:bobbin-api</include>
        <include>dev.bobbin:bobbin-impl-executor</include>
        <include>dev.bobbin:bobbin-runtime</include>
        <include>dev.bobbin:bobbin-admin</include>
        <include>dev.bobbin:bobbin-queue-*</include>
        <include>dev.bobbin:bobbin-policies</include>
        <include>dev.bobbin:bobbin-factories</include>
        <include>dev.bobbin:bobbin-shell</include>
        <include>org.apache.felix:org.apache.felix.log</include>
        <include>org.apache.felix:org.apache.felix.configadmin</include>
        <include>org.apache.felix:org.apache.felix.scr</include>
        <include>org.apache.felix:org.apache.felix.metatype</include>
        <include>org.apache.felix:org.apache.felix.fileinstall</include>
        <include>org.apache.felix:org.apache.felix.gogo.*</include>
        <include>org.osgi:org.osgi.service.component</include>
        <include>org.osgi:org.osgi.util.function</include>
        <include>org.osgi:org.osgi.util.promise</include>
      </includes>
    </dependencySet>
  </dependencySets>

  <componentDescriptors>
    <componentDescriptor>optional.xml</componentDescriptor>
  </componentDescriptors>
</assembly>
