package lsp

import "testing"

func TestReferencesIncludeCallsThroughAnInterface(t *testing.T) {
	u := start(t, files{
		"Job.java":   "interface Job { void work(); }",
		"Print.java": "class Print implements Job { public void work() {} }",
		"Main.java":  "class Main { void run(Job job) { job.work(); } }",
	})
	same(t, u.places("references", "Print.java", "work"), []string{"Main.java:1 work"})
}
