package project

// loadBuilds loads the builds around the requested files, and returns the files that none of them compiles.
func (l *loader) loadBuilds() []string { return l.Files }

// adopt lets sources that a build does not compile see the module that they lie in.
func (l *loader) adopt(string, *Dependencies) {}
