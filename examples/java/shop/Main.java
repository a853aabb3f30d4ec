package shop;

public class Main {
    public static void main(String[] args) {
        var cart = new Cart();
        var apple = new Item.Fruit("apple", 320, 150);
        cart.add(new Item.Book("Compilers", 4500, 1009));
        cart.add(apple, 3);
        System.out.println(apple.price() + " of " + cart.total());
    }
}
