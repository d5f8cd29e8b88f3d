// Package app is the niaga program: its commands, settings and wiring.
// Another module gets the whole program, with plugins and extensions of its own, by calling Main.
package app

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/niaga-api/niaga/extension"
	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/extensions"
	"github.com/niaga-api/niaga/internal/money/gateways/midtrans"
	"github.com/niaga-api/niaga/internal/money/gateways/stripe"
	"github.com/niaga-api/niaga/internal/money/gateways/xendit"
	"github.com/niaga-api/niaga/middleware"
)

// Option changes the program.
type Option func(*program)

// Use adds a plugin to the pipeline.
func Use(plugin middleware.Plugin, position middleware.Position) Option {
	return editPipeline(func(pipeline *middleware.Pipeline) error { return pipeline.Insert(plugin, position) })
}

// Replace puts a plugin in the place of an optional built-in.
func Replace(name string, plugin middleware.Plugin) Option {
	return editPipeline(func(pipeline *middleware.Pipeline) error { return pipeline.Replace(name, plugin) })
}

// Drop removes an optional built-in.
func Drop(name string) Option {
	return editPipeline(func(pipeline *middleware.Pipeline) error { return pipeline.Drop(name) })
}

func editPipeline(edit func(*middleware.Pipeline) error) Option {
	return func(p *program) { p.pipelineEdits = append(p.pipelineEdits, edit) }
}

// Extend adds an extension. Rules and handlers run in the order in which their extensions were added.
func Extend(added extension.Extension) Option {
	return func(p *program) { p.extensions = append(p.extensions, added) }
}

// WithWeb serves the console, and GraphiQL's libraries, from the folder that web/build wrote.
func WithWeb(built fs.FS) Option { return func(p *program) { p.web = built } }

// WithGateway offers tenants one more payment gateway.
func WithGateway(extra gateway.Gateway) Option {
	return func(p *program) { p.gateways = append(p.gateways, extra) }
}

// WithClock replaces the clock, for tests.
func WithClock(now func() time.Time) Option { return func(p *program) { p.clock = now } }

// Process is a run's arguments, without the program's name, and its standard streams.
type Process struct {
	Args           []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// program is what every command is given.
type program struct {
	Process
	clock         func() time.Time
	gateways      []gateway.Gateway
	pipelineEdits []func(*middleware.Pipeline) error
	extensions    []extension.Extension
	installed     *extensions.Set
	web           fs.FS
}

type commands struct {
	Serve  serveCommand `cmd:"" default:"withargs" help:"Migrate the database and serve the API (the default)."`
	Demo   demoCommand  `cmd:"" help:"Serve a separate database of example shops, and print logins for it."`
	Tenant struct {
		Create tenantCreateCommand `cmd:"" help:"Make a tenant with an owner and an API key. Reads the owner's password from standard input."`
		Export tenantExportCommand `cmd:"" help:"Write all of a tenant to an archive, while servers go on using it."`
		Import tenantImportCommand `cmd:"" help:"Add a tenant from an archive."`
		Delete tenantDeleteCommand `cmd:"" help:"Remove a suspended tenant and all of its history, for good."`
	} `cmd:"" help:"Manage tenants."`
	OperatorKey struct {
		Create operatorKeyCreateCommand `cmd:"" help:"Make a key that manages tenants through the API."`
		List   operatorKeyListCommand   `cmd:"" help:"List operator keys."`
		Revoke operatorKeyRevokeCommand `cmd:"" help:"End an operator key."`
	} `cmd:"" help:"Manage operator keys."`
	User struct {
		ResetPassword userResetPasswordCommand `cmd:"" help:"Set a password from standard input, and end the user's sessions."`
		Import        userImportCommand        `cmd:"" help:"Make an account from a bcrypt hash on standard input."`
	} `cmd:"" help:"Manage accounts."`
	Member struct {
		Add memberAddCommand `cmd:"" help:"Give an existing account a role in a tenant."`
	} `cmd:"" help:"Manage memberships."`
	APIKey struct {
		Import apiKeyImportCommand `cmd:"" help:"Bring in a tenant's existing key. Reads its secret from standard input."`
	} `cmd:"" name:"api-key" help:"Manage API keys."`
	MasterKey struct {
		Rotate masterKeyRotateCommand `cmd:"" help:"Seal everything again under a new key from standard input. Stop the servers first."`
	} `cmd:"" help:"Manage the master key."`
	Gateway gatewayCommand `cmd:"" help:"Try a payment gateway."`

	Call      callCommand   `cmd:"" help:"Sign and send one GraphQL operation."`
	Import    importCommand `cmd:"" help:"Bring in products, customers or past orders from a CSV or XLSX file, through the API."`
	Statement struct {
		Load statementLoadCommand `cmd:"" help:"Match a gateway's or a bank's statement to the ledger, through the API."`
	} `cmd:"" help:"Reconcile statements."`
	Check checkCommand `cmd:"" help:"Prove that stock, orders, payments, reports and the audit log agree."`
	Audit struct {
		Verify auditVerifyCommand `cmd:"" help:"Check the audit log's hash chain, in the database or in an export."`
	} `cmd:"" help:"Check the audit log."`
	Idempotency struct {
		Clean cleanCommand `cmd:"" help:"Delete expired idempotency records. A server does this by itself."`
	} `cmd:"" help:"Look after idempotency records."`
	Backup  backupCommand  `cmd:"" help:"Copy the SQLite database to a file, while servers go on using it."`
	Copy    copyCommand    `cmd:"" help:"Move a SQLite installation into an empty PostgreSQL database."`
	Migrate migrateCommand `cmd:"" help:"Bring the database to this release's format, and exit."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

// Main runs the command line and exits. SIGINT or SIGTERM stops a server gently; a second one ends it at once.
func Main(options ...Option) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	// The live heap is a few megabytes, so at Go's default the collector would run all the time.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200)
	}
	// A few large answers at once would then triple the heap. Near this size the collector works harder instead.
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(int64(max(2, runtime.GOMAXPROCS(0))) * 128 << 20)
	}
	if err := Run(ctx, Process{os.Args[1:], os.Stdin, os.Stdout, os.Stderr}, options...); err != nil {
		fmt.Fprintln(os.Stderr, "niaga:", err)
		os.Exit(1)
	}
}

// Run is Main without the process around it, for tests. Ending the context stops a server gently.
func Run(ctx context.Context, process Process, options ...Option) error {
	p := &program{Process: process, clock: time.Now}
	for _, option := range options {
		option(p)
	}
	var err error
	if p.installed, err = extensions.New(p.extensions); err != nil {
		return err
	}
	helped := false
	parser, err := kong.New(&commands{},
		kong.Name("niaga"),
		kong.Description("A self-hosted, multi-tenant order and payment backend."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Writers(p.Stdout, p.Stderr),
		kong.Exit(func(int) { helped = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(p),
		kong.Vars{"midtransSnap": midtrans.DefaultSnapURL, "midtransSnapSandbox": midtrans.DefaultSnapSandboxURL},
		kong.Vars{"xendit": xendit.DefaultURL, "midtrans": midtrans.DefaultURL, "midtransSandbox": midtrans.DefaultSandboxURL},
		kong.Vars{"stripe": stripe.DefaultURL, "importKinds": importKindNames()},
	)
	if err != nil {
		return err
	}
	command, err := parser.Parse(p.Args)
	if helped {
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w (see niaga --help)", err)
	}
	return command.Run()
}

func (p *program) printf(format string, args ...any) { _, _ = fmt.Fprintf(p.Stdout, format, args...) }

// notef is for people, and keeps standard output clean for programs.
func (p *program) notef(format string, args ...any) { _, _ = fmt.Fprintf(p.Stderr, format, args...) }
