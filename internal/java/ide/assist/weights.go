package assist

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/ambit/ambit/internal/java/names"
)

// repetitionCost is taken from the score of each overload but the best.
const repetitionCost = 6

// weights are the logarithms of the odds that each mark adds.
var weights = marks{
	hasExpectedType: 3, convertsToExpected: 2, hasOtherType: -1, isVoidAsValue: -5, isExpectedClass: 3, isExpectedSubclass: 3, isOtherClass: -2,
	isWrongSortOfClass: -2, isNoMethodBeforeParen: -8, isMethodBeforeNoParen: -6, hasExpectedName: 2, sharesWords: 2, isTypedInFull: 2,
	isLocal: 3, isOfObject: -2, isStaticOfValue: -4, isPackage: -4, needsImport: -2, needsStaticImport: -3, recency: 0.3, usesInFile: 0.5, usesInFile + 2: 1, usesInProject + 1: 0.3,

	isOwnConstant: 6, constantsBefore: -1, fitsFunction: 5, isLambda: 12, isReference: 3, isOverride: 6, isCertain: 100,
}

// commonText lists the names of classes and methods that most Java projects use, the commonest first.
//
//go:embed common.txt
var commonText string

// commonNames ranks those names where the project is too new to tell.
var commonNames = sync.OnceValue(func() map[names.Name]float32 {
	words, amounts := strings.Fields(commonText), map[names.Name]float32{}
	for i, word := range words {
		amounts[names.Of(word)] = 1 + scaled(int32(len(words))) - scaled(int32(i))
	}
	return amounts
})
