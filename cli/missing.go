package cli

import (
	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/sema"
)

// reportProblems tells which folders, build files and jars could not be read. A broken one fails the job.
func (a *app) reportProblems(missing sema.Missing) {
	for _, problem := range missing.Problems {
		if problem.Broken {
			a.fail(a.stderr.Problem(problem))
		} else {
			a.say("%s", a.stderr.Problem(problem))
		}
	}
}

// maxArtifacts is how many missing artifacts a summary names.
const maxArtifacts = 20

// explainUnknown returns the lines that say why names are unknown and what would help. Each follows a line end.
func explainUnknown(missing sema.Missing) string { return view.Missing(missing, maxArtifacts) }
