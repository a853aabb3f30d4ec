package types

// SignaturePolymorphic reports whether each call of m has a type of its own (JLS 15.12.3).
func (m *Method) SignaturePolymorphic() bool {
	return m.Is(Native) && m.Is(Varargs) && (m.Owner.Known == MethodHandleClass || m.Owner.Known == VarHandleClass)
}
