package view

// Synced is what a run of a build recorded.
type Synced struct {
	Root  string `json:"root"`
	Build string `json:"build"`
	// File is where the record is kept.
	File    string `json:"file"`
	Modules int    `json:"modules"`
	Jars    int    `json:"jars"`
	// Failed names the modules that the build could not compile.
	Failed []string `json:"failed,omitempty"`
}

// SyncedJSON appends one object.
func (p Printer) SyncedJSON(out []byte, s Synced) []byte { return appendJSON(out, s) }
