package loader

import (
	"github.com/ambit/ambit/internal/java/classes/classfile"
	"github.com/ambit/ambit/internal/java/types"
)

// The modifiers whose bits are the same in a class file and in a symbol.
const (
	commonModifiers = types.Access | types.Static | types.Final
	classModifiers  = commonModifiers | types.Abstract
	fieldModifiers  = commonModifiers | types.Volatile | types.Transient
	methodModifiers = commonModifiers | types.Synchronized | types.Native | types.Abstract | types.Strictfp
)

func when(condition bool, flags types.Flags) types.Flags {
	if condition {
		return flags
	}
	return 0
}

func classFlags(file *classfile.Class, flags classfile.Flags) types.Flags {
	return types.Flags(flags)&classModifiers | status(&file.Attributes) |
		when(flags&classfile.Interface != 0, types.Interface|types.Abstract) |
		when(flags&classfile.IsAnnotation != 0, types.Annotation) |
		when(flags&classfile.Enum != 0, types.Enum) |
		when(file.IsRecord, types.Record) |
		when(len(file.Permitted) > 0, types.Sealed)
}

func fieldFlags(field *classfile.Member) types.Flags {
	return types.Flags(field.Flags)&fieldModifiers | status(&field.Attributes) |
		when(field.Flags&classfile.Enum != 0, types.Enum)
}

func methodFlags(owner *types.Class, method *classfile.Member) types.Flags {
	flags := types.Flags(method.Flags) & methodModifiers
	return flags | status(&method.Attributes) |
		when(owner.Is(types.Interface) && flags&(types.Abstract|types.Static|types.Private) == 0, types.Default) |
		when(method.HasDefault, types.HasDefault)
}

// status tells whether a declaration is deprecated, has safe varargs, or is part of a preview API whose use is an error (JLS 1.5).
func status(attributes *classfile.Attributes) types.Flags {
	flags := when(attributes.Deprecated, types.Deprecated)
	for _, a := range attributes.Annotations {
		switch a.Type {
		case "Ljava/lang/Deprecated;":
			flags |= types.Deprecated | when(a.Value("forRemoval") == int32(1), types.ForRemoval)
		case "Ljava/lang/SafeVarargs;":
			flags |= types.SafeVarargs
		case "Ljdk/internal/javac/PreviewFeature;", "Ljdk/internal/PreviewFeature+Annotation;":
			flags |= when(a.Value("reflective") != int32(1), types.Preview)
		}
	}
	return flags
}
