package java_test

import "testing"

func TestLombokVerdictsOnGeneratedCode(t *testing.T) {
	t.Parallel()
	c := &testCase{name: "lombok", files: map[string]string{"A.java": `import lombok.*;
import lombok.experimental.*;
@ExtensionMethod(Math.class) class A {
    @Getter(lazy = true) private final String text = "".trim();
    @Synchronized int f(long n) {
        synchronized ($lock) { n.abs(); }
        n.nothing(); // ERROR cant.deref
        val none = null; // ERROR cant.infer.local.var.type
        text.set(getText().trim());
        return text.length(); // ERROR cant.resolve.location.args
    }
}
@Builder class B<T> { @Builder.Default T t = null; Object o = $default$t(); }
@NoArgsConstructor // ERROR var.might.not.have.been.initialized
class C { final int n; }
@NoArgsConstructor(force = true) @AllArgsConstructor class D {
    final int n;
    int m = n; // ERROR var.might.not.have.been.initialized
}
@SuperBuilder class E<T, U> {}
@SuperBuilder // ERROR name.clash.same.erasure.no.hide
class F<T> extends E<T, T> {}
@SuperBuilder class G<T, U> extends E<T, U> {}
`, "H.java": `import lombok.SuperBuilder;
@SuperBuilder class H { int n; H h = H.builder().n(1).build(); }
`}}
	c.compare(t, "+", findings(t, writeTree(t, c.files)))
}
