<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>mode13</groupId>
    <artifactId>mode13-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>mode13-app</artifactId>

  <dependencies>
    <dependency>
      <groupId>mode13</groupId>
      <artifactId>mode13-debugger</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>mode13</groupId>
      <artifactId>mode13-asm-sources</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
  </dependencies>
</project>
