// What Roslyn binds in a folder's calls and base lists, as JSON. All its files are one compilation.
//   oracle ROOT REFERENCE_ASSEMBLIES
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var root = args[0];
var options = new CSharpParseOptions(LanguageVersion.Latest);
var trees = Directory.GetFiles(root, "*.cs", SearchOption.AllDirectories).Order(StringComparer.Ordinal)
    .Select(path => CSharpSyntaxTree.ParseText(File.ReadAllText(path), options, Path.GetRelativePath(root, path))).ToList();
var references = Directory.GetFiles(args[1], "*.dll").Select(path => MetadataReference.CreateFromFile(path));
var compilation = CSharpCompilation.Create("corpus", trees, references, new(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true));

var calls = new List<object>();
var inherits = new List<object>();
foreach (var tree in trees)
{
    var model = compilation.GetSemanticModel(tree);
    var file = tree.FilePath;
    var errors = model.GetDiagnostics().Where(each => each.Severity == DiagnosticSeverity.Error).Select(each => each.Location.SourceSpan).ToList();
    foreach (var node in tree.GetRoot().DescendantNodes())
    {
        if (node is BaseTypeSyntax { Parent.Parent: TypeDeclarationSyntax type } supertype
            && model.GetSymbolInfo(supertype.Type).Symbol is INamedTypeSymbol parent)
        {
            inherits.Add(new { file, line = LineOf(type.Identifier), name = type.Identifier.Text, baseName = parent.Name, targets = Targets(parent) });
        }
        // A call that does not bind, for want of a library, is not judged. Nor is that of a delegate.
        if (CalleeOf(node) is not { } named || model.GetSymbolInfo(node).Symbol is not IMethodSymbol method) continue;
        if (method.MethodKind == MethodKind.DelegateInvoke) continue;
        if (IsOverloaded(method) && (method.Parameters.Any(each => IsMissing(each.Type)) || errors.Any(node.Span.Contains))) continue;
        method = method.ReducedFrom ?? method;
        var isConstructor = method.MethodKind == MethodKind.Constructor;
        var isWritten = method.DeclaringSyntaxReferences.Any(each => each.GetSyntax() is not TypeDeclarationSyntax);
        var reached = isWritten ? Targets(method).Concat(Targets(method.PartialImplementationPart)) : Targets(method.ContainingType);
        var name = isConstructor ? method.ContainingType.Name : method.Name;
        calls.Add(new { file, line = LineOf(named), startLine = LineOf(node.GetFirstToken()), name, targets = isWritten || isConstructor ? reached : [] });
    }
}
var files = trees.ToDictionary(tree => tree.FilePath, tree => Convert.ToHexStringLower(SHA1.HashData(File.ReadAllBytes(Path.Join(root, tree.FilePath)))));
Console.Write(JsonSerializer.Serialize(new { files, calls, inherits }));

static int LineOf(SyntaxToken token) => token.GetLocation().GetLineSpan().StartLinePosition.Line + 1;

// A type that is missing converts to any other, so Roslyn's choice among overloads is then a guess.
static bool IsOverloaded(IMethodSymbol method) => method.ContainingType.GetMembers(method.Name).Length > 1;

static bool IsMissing(ITypeSymbol type) => type is IErrorTypeSymbol || type is INamedTypeSymbol named && named.TypeArguments.Any(IsMissing);

static SyntaxToken? CalleeOf(SyntaxNode node) => node switch
{
    InvocationExpressionSyntax call => NameOf(call.Expression),
    ObjectCreationExpressionSyntax creation => NameOf(creation.Type),
    ImplicitObjectCreationExpressionSyntax creation => creation.NewKeyword,
    ConstructorInitializerSyntax initializer => initializer.ThisOrBaseKeyword,
    _ => null,
};

static SyntaxToken? NameOf(ExpressionSyntax callee) => callee switch
{
    SimpleNameSyntax name => name.Identifier,
    QualifiedNameSyntax name => name.Right.Identifier,
    MemberAccessExpressionSyntax member => member.Name.Identifier,
    MemberBindingExpressionSyntax member => member.Name.Identifier,
    _ => null,
};

static IEnumerable<object> Targets(ISymbol symbol) =>
    from place in symbol?.OriginalDefinition.Locations ?? []
    where place.IsInSource
    select (object)new
    {
        file = place.SourceTree.FilePath,
        line = place.GetLineSpan().StartLinePosition.Line + 1,
        name = symbol is IMethodSymbol { MethodKind: MethodKind.Constructor } ? symbol.ContainingType.Name : symbol.Name,
    };
