"""Small changes to a solution, of the kinds that a student makes by mistake."""

import ast
import copy

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Pow: [ast.Mult],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
}
OPPOSITES = {"min": "max", "any": "all", "popleft": "pop", "argmax": "argmin", "sorted": "list"}
OPPOSITES |= {"max": "min", "all": "any", "reversed": "list", "deepcopy": "copy"}


def edited(node, **fields):
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def replacements(node, variables, chance):
    match node:
        case ast.Constant(bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(int(number)):
            yield from (ast.Constant(number + 1), ast.Constant(number - 1))
        case ast.Name(name, ast.Load()) if name in variables and len(variables) > 1:
            yield edited(node, id=chance.choice([other for other in variables if other != name]))
        case ast.Name(name) if name in OPPOSITES:
            yield edited(node, id=OPPOSITES[name])
        case ast.Attribute(attr=name) if name in OPPOSITES:
            yield edited(node, attr=OPPOSITES[name])
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Compare(ops=ops):
            for index, op in enumerate(ops):
                for other in OPERATORS.get(type(op), []):
                    yield edited(node, ops=[*ops[:index], other(), *ops[index + 1 :]])
        case ast.For(iter=items) | ast.comprehension(iter=items):
            for part in ("::-1", "1:", ":-1"):
                yield edited(node, iter=ast.parse(f"list({ast.unparse(items)})[{part}]", mode="eval").body)
        case ast.Call(args=[_, *_] as arguments):
            yield edited(node, args=arguments[:-1])
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        yield from (edited(node, op=other()) for other in OPERATORS.get(type(node.op), []))
    if isinstance(node, ast.BoolOp):
        for left_out in node.values:
            yield edited(node, values=[value for value in node.values if value is not left_out])
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if isinstance(node, ast.stmt) and not isinstance(node, ast.FunctionDef) and not is_docstring:
        yield ast.Pass()


def mutants(definition, chance):
    """The texts of `definition` with one change each."""
    nodes = list(ast.walk(definition))
    stored = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    variables = sorted(stored | {node.arg for node in nodes if isinstance(node, ast.arg)})
    texts = [
        ast.unparse(copy.deepcopy(definition, {id(node): replacement}))
        for node in nodes
        for replacement in replacements(node, variables, chance)
    ]
    return list(dict.fromkeys(texts))
