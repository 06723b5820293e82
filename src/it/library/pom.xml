<?xml version="1.0" encoding="UTF-8"?>
<!-- A separate project that uses the installed library: mvn compile exec:java -Dexec.args=AUDIO -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>library-example</artifactId>
  <version>1</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <exec.mainClass>example.Example</exec.mainClass>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.earmark</groupId>
      <artifactId>earmark</artifactId>
      <version>0.1.0</version>
    </dependency>
  </dependencies>
</project>
