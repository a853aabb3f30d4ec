//go:build !linux

package classpath

func reserveDescriptors() {}
