package letters

// news is what a letter says of an order. Subject takes its number, and Opening the shop's name and the number.
type news struct{ Subject, Opening, Link string }

// words are all that mail says in one language.
type words struct {
	Received, Paid, Shipped                  news
	Total, PayBy, CashOnDelivery, AmountPaid string
	Carrier, TrackingNumber                  string
	NotYourOrder, TestMode                   string
	InvitedSubject, Invited, InvitationEnds  string
	ResetSubject, Reset, ResetEnds           string
}

var english = words{
	Received: news{"We have received order #%d", "Thank you. %s has received your order #%d.", "See your order and its payment:"},
	Paid:     news{"Order #%d is paid", "Thank you. %s has received the payment for your order #%d.", "See your order and its receipt:"},
	Shipped:  news{"A parcel of order #%d is on its way", "%s has sent a parcel of your order #%d.", "Follow your order:"},
	Total:    "Total", PayBy: "Pay by", CashOnDelivery: "You pay on delivery.", AmountPaid: "Paid",
	Carrier: "Carrier", TrackingNumber: "Tracking number",
	NotYourOrder: "If you did not place this order, you can ignore this mail.",
	TestMode:     "This shop is in test mode, and takes no real money.",

	InvitedSubject: "You are invited to %s",
	Invited:        "%s invites you to join its staff on Niaga. Accept with this link:",
	InvitationEnds: "It works once, until %s. If you do not know this shop, you can ignore this mail.",

	ResetSubject: "Set a new password for Niaga",
	Reset:        "Someone has asked to reset the password of your Niaga account. Set a new one with this link:",
	ResetEnds:    "It works once, for an hour. If you did not ask for it, ignore this mail, and your password stays as it is.",
}

var indonesian = words{
	Received: news{"Pesanan #%d sudah kami terima", "Terima kasih. %s sudah menerima pesanan Anda #%d.", "Lihat pesanan dan pembayarannya:"},
	Paid:     news{"Pesanan #%d sudah lunas", "Terima kasih. %s sudah menerima pembayaran untuk pesanan Anda #%d.", "Lihat pesanan dan kuitansinya:"},
	Shipped:  news{"Paket pesanan #%d sedang dikirim", "%s sudah mengirim paket untuk pesanan Anda #%d.", "Pantau pesanan Anda:"},
	Total:    "Total", PayBy: "Bayar sebelum", CashOnDelivery: "Bayar di tempat (COD).", AmountPaid: "Dibayar",
	Carrier: "Kurir", TrackingNumber: "Nomor resi",
	NotYourOrder: "Jika Anda tidak membuat pesanan ini, abaikan email ini.",
	TestMode:     "Toko ini dalam mode uji, dan tidak menerima uang sungguhan.",

	InvitedSubject: "Anda diundang ke %s",
	Invited:        "%s mengundang Anda menjadi stafnya di Niaga. Terima undangan lewat tautan ini:",
	InvitationEnds: "Tautan berlaku sekali, sampai %s. Jika Anda tidak mengenal toko ini, abaikan email ini.",

	ResetSubject: "Buat kata sandi baru untuk Niaga",
	Reset:        "Ada permintaan untuk mengatur ulang kata sandi akun Niaga Anda. Buat kata sandi baru lewat tautan ini:",
	ResetEnds:    "Tautan berlaku sekali, selama satu jam. Jika Anda tidak memintanya, abaikan email ini dan kata sandi Anda tidak berubah.",
}
