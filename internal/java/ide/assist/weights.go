package assist

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/ambit/ambit/internal/java/names"
)

// repetitionCost is taken from the score of each overload but the best.
const repetitionCost = 6

// weights are the logarithms of the odds that each mark adds. Those before isTypedInFull are what TestFitWeights gives
// for commons-collections, HikariCP, Joda-Time, JUnit 4, Disruptor, Java-WebSocket, JsonPath and Retrofit.
var weights = marks{
	hasExpectedType: 2.6, convertsToExpected: 0.7, hasOtherType: -0.8, isVoidAsValue: -3.5, isVoidAsStatement: 1.6,
	isExpectedClass: 1.4, isExpectedSubclass: 1.2, isOtherClass: -3.6, isWrongSortOfClass: -2.6, isNoMethodBeforeParen: -6.8,
	isMethodBeforeNoParen: -3.7, hasExpectedName: -0.8, sharesWords: 4.8, isPartner: -2.7,

	isLocal: 2.2, localsBetween: -0.6, isUnusedLocal: 0.9, isField: 0.9, isMethod: -0.3, isInherited: -0.3, isOfObject: -2.1,
	takesArguments: -0.2, isStaticOfValue: -2.4, isClassAsType: 0.3, isClassAsValue: -0.7, isTypeParam: 0.5, isPackage: -2.7,
	isKeyword: -2.2, isDeprecated: -0.8, isImported: 0.6, needsImport: -2, remotePackage: -1.7, needsStaticImport: -3,
	nameLength: -0.3,

	recency: 0.4, wasJustUsed: -1.4, usesInFile: 0.2, usesInFile + 1: 0.4, usesInFile + 2: 0.5, usesInFile + 3: 1,
	usesInProject: -0.2, usesInProject + 1: 0.4, usesInProject + 2: 0.1, usesInProject + 3: 0.5,

	isTypedInFull: 5, commonness: 0.4, isUnusedImport: 2,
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
