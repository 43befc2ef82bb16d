import { join } from 'node:path';
import ts from 'typescript';

const ROOT = join(__dirname, '../..');
const ENTRIES = { main: 'src/index.ts', pulumi: 'src/pulumi/index.ts', policy: 'src/policy/index.ts' };
const FORMAT = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;

/** One line for each exported name and each of its public members, with its type. */
export function apiSurface(): string[] {
  const program = ts.createProgram(Object.values(ENTRIES).map((file) => join(ROOT, file)), { strict: true, module: ts.ModuleKind.Node16, target: ts.ScriptTarget.ES2022, types: ['node'] });
  const checker = program.getTypeChecker();
  const isOurs = (symbol: ts.Symbol) => symbol.declarations?.some((declaration) => !declaration.getSourceFile().fileName.includes('node_modules')) ?? false;
  const isPublic = (symbol: ts.Symbol) => isOurs(symbol) && !symbol.name.startsWith('_')
    && !symbol.declarations?.some((declaration) => ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier);
  const print = (type: ts.Type) => checker.typeToString(checker.getNonNullableType(type), undefined, FORMAT);

  /** Mapped types have no names to print, so they are spelt out down to their leaves. */
  const describe = (path: string, type: ts.Type, depth = 0): string[] => {
    const bare = checker.getNonNullableType(type);
    const element = checker.isArrayType(bare) ? checker.getTypeArguments(bare as ts.TypeReference)[0] : undefined;
    if (element && isMapped(element)) return describe(`${path}[]`, element, depth + 1);
    const signatures = bare.getCallSignatures();
    if (signatures.length > 0) return signatures.flatMap((signature) => describeCall(path, signature));
    return isMapped(bare) && bare.getProperties().length > 0 && depth < 6 ? membersOf(path, bare, depth + 1) : [`${path}: ${print(bare)}`];
  };
  const describeCall = (path: string, signature: ts.Signature): string[] => [
    `${path}(): ${print(signature.getReturnType())}`,
    ...signature.parameters.flatMap((parameter, index) => {
      const type = checker.getTypeOfSymbol(parameter);
      const declaration = parameter.valueDeclaration as ts.ParameterDeclaration;
      // A retyped factory has one rest parameter, which is a tuple.
      if (checker.isTupleType(type)) return checker.getTypeArguments(type as ts.TypeReference).flatMap((item, position) => describe(`${path}(${position})`, item));
      return describe(`${path}(${index}${checker.isOptionalParameter(declaration) ? '?' : ''})`, type);
    }),
  ];
  const membersOf = (path: string, type: ts.Type, depth = 0): string[] => type.getProperties().filter(isPublic).flatMap((member) =>
    describe(`${path}.${member.name}${member.flags & ts.SymbolFlags.Optional ? '?' : ''}`, checker.getTypeOfSymbol(member), depth));

  return Object.entries(ENTRIES).flatMap(([entry, file]) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(join(ROOT, file)) as ts.SourceFile) as ts.Symbol;
    return checker.getExportsOfModule(module).flatMap((exported) => {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const path = `${entry} ${exported.name}`;
      if (symbol.flags & ts.SymbolFlags.Enum) {
        return [...(symbol.valueDeclaration as ts.EnumDeclaration).members].map((member) => `${path}.${member.name.getText()} = ${checker.getConstantValue(member)}`);
      }
      const value = symbol.flags & ts.SymbolFlags.Value ? checker.getTypeOfSymbol(symbol) : undefined;
      const constructors = value?.getConstructSignatures().filter(({ declaration }) => !declaration || !(ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Private));
      return [
        path,
        ...(symbol.flags & ts.SymbolFlags.Type ? membersOf(path, checker.getDeclaredTypeOfSymbol(symbol)) : []),
        ...(value ? [...membersOf(`${path} static`, value), ...value.getCallSignatures().flatMap((signature) => describeCall(path, signature))] : []),
        ...(constructors ?? []).flatMap((signature) => describeCall(`${path} new`, signature).filter((line) => !/ new\(1\)\./.test(line))),
      ];
    });
  });
}

function isMapped(type: ts.Type): boolean {
  const mapped = (((type as ts.ObjectType).objectFlags ?? 0) & ts.ObjectFlags.Mapped) !== 0;
  return type.isIntersection() || (mapped && type.aliasSymbol?.name !== 'Record');
}
