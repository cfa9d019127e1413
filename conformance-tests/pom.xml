<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>mode13</groupId>
    <artifactId>mode13-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>mode13-conformance-tests</artifactId>
  <description>Vectors, guest tests and scenarios, the architecture rules and the fuzzers</description>

  <dependencies>
    <dependency>
      <groupId>mode13</groupId>
      <artifactId>mode13-app</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.4.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-api</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
