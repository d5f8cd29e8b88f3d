package spreadsheets

import "regexp"

// Customers are matched by id, externalId, e-mail address, or name and phone number together. An empty cell keeps an existing customer's value.
var Customers = Kind{Name: "customers", fields: customerFields, aside: catalogAside, settle: settleCustomerColumns, clean: cleanCustomers, plan: planCustomers}

// firstPhoneTitles are those of the first release.
const firstPhoneTitles = `phonenumber mobile telepon telp notelp notelepon nomortelepon hp nohp nomorhp`

// customerFields has every title of a customers file. Those of the first release come first, so that they win as they did then.
var customerFields = []field{
	{name: "name",
		titles: `fullname customername nama namalengkap namapelanggan contactname clientname billingname completename namakonsumen namapembeli namacustomer namamember
		namakontak namaklien namaanggota customer pelanggan pembeli konsumen client nombre`},
	{name: "email", several: true, resembles: regexp.MustCompile(`mail|surel`), example: regexp.MustCompile(`@`),
		titles: `emailaddress alamatemail surel customeremail useremail emailpelanggan emailcustomer billingemail contactemail primaryemail mail email1value email1 email#value email#`},
	{name: "phone", several: true, resembles: regexp.MustCompile(`phone|mobile|tele?p|tlp|telf|ponsel|seluler|whatsapp|^(no|nomor|nomer)?(hp|wa)|hp$|^cell|^kontak|^contact(no|number)`),
		example: regexp.MustCompile(`^\W{0,2}(\d[ ().-]{0,2}){9}`),
		titles: firstPhoneTitles + ` nomerhp nomortelp notlp tlp telpon notelpon nomortelpon handphone nohandphone
		nomorhandphone ponsel noponsel nomorponsel seluler wa nowa nomorwa nomerwa whatsapp nowhatsapp nomorwhatsapp nowhatsapp* nomorwhatsapp* whatsappnumber hpwa wahp nohpwa nowahp notelpwa notelphp
		nomorhpwa kontak nokontak nomorkontak mobilephone mobilenumber mobileno phoneno telephone tel cell cellphone contactnumber customerphone primaryphone
		smsphonenumber phone1value phone1 billingphone phone#value phone# homephone businessphone workphone telefono`},
	{name: "id"},
	{name: "external_id", titles: `customerid customercode customerno customernumber memberid idpelanggan kodepelanggan nopelanggan idmember kodemember nomember nomormember`},
	// name_if_new leaves a customer who exists the name that they have.
	{name: "name_if_new"},
	{name: "address_name"},
	{name: "address_phone", titles: `defaultaddressphone shippingphone addresstelephone`},
	{name: "address_line1", titles: `defaultaddressaddress1 address1 streetaddress streetaddress1 street addressstreet address1street billingaddress1 shippingaddress1 address
		billingaddress shippingaddress alamat alamatlengkap alamatpengiriman alamatpelanggan alamatrumah jalan`},
	{name: "address_line2", titles: `defaultaddressaddress2 address2 streetaddress2 street2 address1extendedaddress billingaddress2 shippingaddress2`},
	{name: "address_district", titles: `district kecamatan`},
	{name: "address_city", titles: `defaultaddresscity city town suburbcity address1city billingcity shippingcity kota kabupaten kotakabupaten kabupatenkota kabkota kotakab`},
	{name: "address_province", titles: `defaultaddressprovincecode province provincecode state stateprovince region addressregion address1region billingstate shippingstate provinsi propinsi`},
	{name: "address_postal_code", titles: `defaultaddresszip zip zipcode postalcode postcode zippostalcode addresspostcode address1postalcode billingpostcode shippingpostcode kodepos`},
	{name: "address_country", titles: `defaultaddresscountrycode countrycode countryid country countryregion addresscountryid address1country billingcountry shippingcountry negara`},

	{name: "first_name", foreign: true, several: true, titles: `givenname namadepan billingfirstname shippingfirstname`},
	{name: "middle_name", foreign: true, titles: `additionalname namatengah`},
	{name: "last_name", foreign: true, several: true, titles: `surname familyname namabelakang billinglastname shippinglastname`},
	// other_name is for a row that has no other.
	{name: "other_name", foreign: true, several: true, titles: `displayname company companyname defaultaddresscompany billingcompany organizationname perusahaan namaperusahaan namatoko
		nickname namapanggilan username userlogin`},
	{name: "role", foreign: true, titles: `roles`},
}

// settleCustomerColumns reads roles only in a list of WordPress's users.
func settleCustomerColumns(c columns) {
	if !c.titled("email", "useremail") {
		c.release("role")
	}
}
