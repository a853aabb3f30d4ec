package org.apache.maven.execution;

/** Stands for Maven's class while the recorder is compiled. */
public class MojoExecutionEvent {}
