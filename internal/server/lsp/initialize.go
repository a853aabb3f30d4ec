package lsp

import (
	"os"
	"path/filepath"

	"go.lsp.dev/protocol"

	"github.com/ambit/ambit/internal/disk"
)

func (s *server) initialize(raw []byte) (*protocol.InitializeResult, error) {
	params, err := decode[protocol.InitializeParams](raw)
	if err != nil {
		return nil, err
	}
	if s.Cache == "" {
		// Without one, the server works on, but has nowhere to show a library.
		if cache, err := os.UserCacheDir(); err == nil {
			s.Cache = filepath.Join(cache, "ambit", "sources")
		}
	}
	s.client = abilitiesOf(params.Capabilities)
	s.session = newSession(s, foldersOf(params))
	yes := protocol.Boolean(true)
	var pulled protocol.DiagnosticProvider
	if s.client.pulls {
		pulled = &protocol.DiagnosticOptions{InterFileDependencies: true}
	}
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "ambit", Version: protocol.NewOptional(s.Version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding: s.client.encoding,
			TextDocumentSync: &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental)},
			Workspace: &protocol.WorkspaceOptions{
				FileOperations:   movedFiles,
				WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes},
			},
			DefinitionProvider: yes, DeclarationProvider: yes, TypeDefinitionProvider: yes, ImplementationProvider: yes,
			ReferencesProvider: yes, DocumentHighlightProvider: yes, DocumentSymbolProvider: yes, WorkspaceSymbolProvider: yes,
			TypeHierarchyProvider: yes, CallHierarchyProvider: yes, HoverProvider: yes, InlayHintProvider: yes,
			FoldingRangeProvider: yes, SelectionRangeProvider: yes, DiagnosticProvider: pulled,
			CodeActionProvider:     s.client.actionOptions(),
			ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: []string{applyCommand}},
			CompletionProvider:     &protocol.CompletionOptions{TriggerCharacters: []string{".", ":", "@", "#"}, ResolveProvider: new(true)},
			SignatureHelpProvider:  &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ","}},
			RenameProvider:         &protocol.RenameOptions{PrepareProvider: new(true)},
			SemanticTokensProvider: &protocol.SemanticTokensOptions{
				Legend: protocol.SemanticTokensLegend{TokenTypes: tokenTypes, TokenModifiers: tokenModifiers}, Full: yes, Range: yes,
			},
		},
	}, nil
}

//nolint:staticcheck // Many clients still send only the deprecated fields.
func foldersOf(params *protocol.InitializeParams) []string {
	if folders, _ := params.WorkspaceFolders.Get(); len(folders) > 0 {
		return pathsOf(folders)
	}
	if path := pathOf(value(params.RootURI)); path != "" {
		return []string{path}
	}
	if path, _ := params.RootPath.Get(); filepath.IsAbs(path) {
		return []string{filepath.Clean(path)}
	}
	return nil
}

func pathsOf(folders []protocol.WorkspaceFolder) []string {
	var paths []string
	for _, folder := range folders {
		if path := pathOf(folder.URI); path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}

func (s *server) initialized() {
	if s.session.started {
		return
	}
	s.session.started = true
	s.workers.Go(newChecker(s).run)
	s.workers.Go(s.session.pollSources)
	s.workers.Go(s.session.pollBuild)
	if !s.client.watches {
		return
	}
	var watchers []protocol.FileSystemWatcher
	for _, suffix := range disk.Suffixes(s.Options) {
		watchers = append(watchers, protocol.FileSystemWatcher{GlobPattern: protocol.Pattern("**/*" + suffix)})
	}
	options, err := protocol.Marshal(&protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: watchers})
	s.log(err)
	s.ask("client/registerCapability", &protocol.RegistrationParams{Registrations: []protocol.Registration{
		{ID: "files", Method: "workspace/didChangeWatchedFiles", RegisterOptions: options},
	}})
}
