<?xml version="1.0" encoding="UTF-8"?>
<!-- Describes the jar that Build.java makes, to repositories and to IDEs. -->
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>hitmask</groupId>
  <artifactId>hitmask</artifactId>
  <version>0.3.0</version>
  <packaging>jar</packaging>

  <name>hitmask</name>
  <description>Exact, vectorised hit tests for game servers</description>
  <licenses>
    <license>
      <name>MIT</name>
    </license>
    <license>
      <name>Apache-2.0</name>
    </license>
  </licenses>

  <properties>
    <maven.compiler.source>8</maven.compiler.source>
    <maven.compiler.target>8</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.9.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>target/native</directory>
        <targetPath>hitmask/native</targetPath>
      </resource>
    </resources>
  </build>
</project>
