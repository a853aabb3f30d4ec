// Package javacd keeps one JVM for many compilations, and for running what they make.
package javacd

import (
	"bufio"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed Server.java
var program []byte

// Server is a running JVM. It does one thing at a time.
type Server struct {
	java *exec.Cmd
	in   io.Closer
	talk *bufio.ReadWriter
	dir  string
}

// Start starts the JVM of a JDK.
func Start(jdk string) (*Server, error) {
	dir, err := os.MkdirTemp("", "javacd")
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, "Server.java")
	s := &Server{dir: dir, java: exec.Command(filepath.Join(jdk, "bin", "java"), "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", path)}
	s.java.Stderr = os.Stderr
	in, inErr := s.java.StdinPipe()
	out, outErr := s.java.StdoutPipe()
	if err := errors.Join(inErr, outErr, os.WriteFile(path, program, 0o600)); err != nil {
		return nil, err
	}
	s.in, s.talk = in, bufio.NewReadWriter(bufio.NewReader(out), bufio.NewWriter(in))
	return s, s.java.Start()
}

// Close ends the JVM.
func (s *Server) Close() error { return errors.Join(s.in.Close(), s.java.Wait(), os.RemoveAll(s.dir)) }

// Compile runs javac. The error has its messages.
func (s *Server) Compile(arguments ...string) error {
	_, err := s.ask("compile", arguments)
	return err
}

// Run calls a class's main method, and returns what it prints.
func (s *Server) Run(class string, classPath ...string) (string, error) {
	return s.ask("run", append([]string{class}, classPath...))
}

func (s *Server) ask(verb string, words []string) (string, error) {
	fmt.Fprintln(s.talk, verb+"\t"+strings.Join(words, "\t"))
	if err := s.talk.Flush(); err != nil {
		return "", err
	}
	line, err := s.talk.ReadString('\n')
	verdict, output, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
	if output = strings.ReplaceAll(output, "\t", "\n"); err == nil && verdict != "ok" {
		err = errors.New(output)
	}
	return output, err
}
